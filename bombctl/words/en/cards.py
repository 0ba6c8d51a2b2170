"""The deck. docs/words.md says what makes a card, and tests/words/test_deck.py proves each one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from bombctl.words.place import Place


class LetterCard(NamedTuple):
    letters: str
    sound: str  # in CMUdict's notation, where only a weak vowel has its digit
    cue: str  # a word that has the letters with that sound
    difficulty: str  # easy, medium or hard
    places: tuple[Place, ...]  # where in a word it may be asked for
    cues: tuple[tuple[Place, str], ...] = ()  # for each of those places, a word that counts there

    def cue_at(self, place: Place) -> str | None:
        """A word that counts with the card at this place, or None if the table names none."""
        return dict(self.cues).get(place)


PLACE_CODES = {
    "S": Place.START,
    "E": Place.END,
    "A": Place.ANYWHERE,
    "s": Place.NOT_START,
    "e": Place.NOT_END,
}

# Letters, main cue, difficulty, places, sound, and the cue for each place.
_TABLE = """
    ab    cab       medium  SEA-e  AE B       S=absent EA=cab e=cabin
    ack   back      easy    -EAse  AE K       EAs=back e=jacket
    aft   raft      hard    S-Ase  AE F T     Se=afternoon As=raft
    ail   tail      easy    -EAse  EY L       EAs=tail e=mailbox
    air   chair     hard    SEAse  EH R       Se=airport EAs=chair
    ake   cake      medium  -EAse  EY K       EAs=cake e=bakery
    all   ball      hard    SEAse  AO L       S=allow EAs=ball e=hallway
    amp   lamp      medium  -EAse  AE M P     EAs=lamp e=camping
    and   hand      easy    -EAse  AE N D     EAs=hand e=candle
    ant   plant     easy    SEAse  AE N T     Se=antler EAs=plant
    ap    clap      easy    SEA-e  AE P       Se=apple EA=clap
    ark   park      medium  -EAse  AA R K     EAs=park e=market
    art   cart      hard    SEAse  AA R T     Se=artist EAs=cart
    ash   splash    easy    -EAse  AE SH      EAs=splash e=flashlight
    aw    saw       hard    SEAse  AO         Se=awesome EAs=saw
    ay    play      easy    -EAse  EY         EAs=play e=crayon
    back  backpack  hard    S-A-e  B AE K     SAe=backpack
    ban   band      medium  S-Ase  B AE N     SAe=band s=headband
    ble   table     easy    -EAs-  B AH0 L    EAs=table
    br    bread     easy    S-Ase  B R        SAe=bread s=zebra
    bur   burn      hard    S-A-e  B ER       SAe=burger
    can   candle    medium  S-Ase  K AE N     SAe=candle s=scanner
    ce    dance     medium  SEAse  S          Se=cereal EAs=dance
    ch    chip      easy    SEAse  CH         SAe=chip Es=beach
    ck    duck      easy    -EAse  K          EAs=duck e=chicken
    cl    clap      easy    S-A-e  K L        SAe=clap
    con   concert   easy    S-Ase  K AA N     SAe=concert s=icon
    cr    crab      easy    S-Ase  K R        SAe=crab s=secret
    cur   curl      easy    SEAse  K ER       SAe=curl Es=occur
    day   daylight  medium  -EAs-  D EY       Es=birthday A=daylight
    den   dentist   hard    SEAse  D EH N     SAe=dentist Es=garden
    der   ladder    easy    -EAse  D ER       EAs=ladder e=wonderful
    dge   badge     easy    -EAse  JH         EAs=badge e=hedgehog
    dis   distance  easy    S-A-e  D IH S     SAe=distance
    dr    drum      easy    S-Ase  D R        SAe=drum s=bedroom
    ee    tree      easy    -EAse  IY         EAs=tree e=green
    eep   sheep     medium  -EAse  IY P       EAs=sheep e=sleepy
    el    elbow     easy    SEAse  EH L       SAe=elbow Es=hotel
    ell   shell     medium  -EAse  EH L       EAs=shell e=yellow
    en    pen       easy    SEAse  EH N       Se=engine EAs=pen
    end   bend      hard    SEAse  EH N D     Se=ending EAs=bend
    ent   tent      medium  SEAse  EH N T     Se=enter EAs=tent
    ess   dress     easy    -EAs-  EH S       EAs=dress
    est   nest      easy    -EAse  EH S T     EAs=nest e=yesterday
    ex    flex      easy    S-Ase  EH K S     SAe=extra s=next
    fl    flag      easy    S-A-e  F L        SAe=flag
    for   fork      easy    S-Ase  F AO R     SAe=fork s=before
    fr    frog      easy    S-Ase  F R        SAe=frog s=afraid
    fy    satisfy   easy    -EAs-  F AY       EAs=satisfy
    gen   gentle    medium  S-Ase  JH EH N    SAe=gentle s=magenta
    gr    green     easy    S-Ase  G R        SAe=green s=hungry
    head  headlight hard    S-A-e  HH EH D    SAe=headlight
    ift   gift      hard    -EAse  IH F T     EAs=gift e=fifteen
    ight  night     easy    -EAse  AY T       EAs=night e=lightning
    ill   hill      hard    SEAse  IH L       Se=illusion EAs=hill
    im    swim      medium  SEA-e  IH M       Se=image EA=swim
    imp   shrimp    easy    S-Ase  IH M P     Se=important As=shrimp
    ing   ring      easy    -EAse  IH NG      EAs=ring e=finger
    ink   pink      medium  -EAse  IH NG K    EAs=pink e=twinkle
    ip    ship      easy    -EAse  IH P       EAs=ship e=slipper
    land  landing   hard    SEAse  L AE N D   SAe=landing Es=farmland
    ll    bell      easy    -EAse  L          EAs=bell e=yellow
    low   slow      medium  -EAs-  L OW       EAs=slow
    man   manner    medium  SEAse  M AE N     SAe=manner Es=snowman
    mar   march     medium  S-Ase  M AA R     SAe=march s=smart
    men   mend      hard    S-Ase  M EH N     SAe=menu s=cement
    mid   middle    hard    S-A-e  M IH D     SAe=middle
    mor   morning   hard    S-As-  M AO R     SA=morning s=anymore
    ny    pony      easy    -EAs-  N IY       EAs=pony
    ob    job       hard    S-A-e  AA B       Se=obstacle A=job
    old   gold      medium  -EAse  OW L D     EAs=gold e=goldfish
    ook   book      medium  -EAse  UH K       EAs=book e=bookshelf
    oom   room      medium  -EAs-  UW M       EAs=room
    oon   moon      medium  -EAs-  UW N       EAs=moon
    or    fork      medium  SEAs-  AO R       S=orange E=floor As=fork
    ound  round     medium  -EAse  AW N D     EAs=round e=roundabout
    out   shout     easy    SEA-e  AW T       Se=outside EA=shout
    oy    toy       medium  -EAse  OY         EAs=toy e=royal
    pan   panda     hard    S-Ase  P AE N     SAe=panda s=chimpanzee
    per   person    medium  SEAse  P ER       SAe=person Es=paper
    ph    phone     hard    SEAse  F          SAe=phone Es=graph
    pl    plum      easy    S-A-e  P L        SAe=plum
    port  sport     hard    SEAse  P AO R T   Se=portrait EAs=sport
    pr    prize     easy    S-Ase  P R        SAe=prize s=surprise
    qu    queen     easy    S-Ase  K W        SAe=queen s=square
    see   seed      hard    S-A-e  S IY       SAe=seed
    sh    ship      easy    SEAse  SH         SAe=ship Es=fish
    sk    skip      medium  SEAse  S K        SAe=skip Es=desk
    sl    slide     easy    S-Ase  S L        SAe=slide s=asleep
    sn    snail     medium  S-A-e  S N        SAe=snail
    sp    spin      easy    S-Ase  S P        SAe=spin s=whisper
    spr   spring    hard    S-A-e  S P R      SAe=spring
    st    stop      easy    SEAse  S T        SAe=stop Es=nest
    str   street    easy    S-Ase  S T R      SAe=street s=ostrich
    sub   subway    medium  S-A-e  S AH B     SAe=subway
    sun   sunny     hard    S-A-e  S AH N     SAe=sunny
    sw    swim      easy    S-A-e  S W        SAe=swim
    tch   catch     easy    -EAse  CH         EAs=catch e=kitchen
    ten   tent      hard    SEAse  T EH N     SAe=tent Es=kitten
    ter   term      easy    -EAse  T ER       EAs=water e=butterfly
    thr   three     medium  S-A-e  TH R       SAe=three
    tion  station   easy    -EAse  SH AH0 N   EAs=station e=dictionary
    tr    tree      easy    S-Ase  T R        SAe=tree s=street
    ture  picture   easy    -EAse  CH ER      EAs=picture e=pictures
    ump   jump      medium  -EAse  AH M P     EAs=jump e=trumpet
    ust   dust      medium  -EAse  AH S T     EAs=dust e=mustard
    val   valley    hard    SEAse  V AE L     SAe=valley Es=festival
    ve    five      easy    SEAse  V          Se=vest EAs=five
    ver   verb      hard    SEAse  V ER       Se=verb EAs=river
    work  homework  hard    SEAse  W ER K     Se=workshop EAs=homework
"""

# Cards of an earlier deck. They are no longer dealt, but people have printed them and stored games
# with them, so each keeps its sound and its cue.
_RETIRED = """
    ad    glad      easy    SEAse  AE D
    al    pal       hard    SEAse  AE L
    am    jam       easy    SEAse  AE M
    an    pan       easy    SEAse  AE N
    ar    star      easy    SEAse  AA R
    ax    wax       medium  SEAse  AE K S
    be    beat      easy    SEAse  B IY
    ber   number    easy    SEAse  B ER
    book  bookcase  hard    SEAse  B UH K
    by    nearby    medium  SEAse  B AY
    cent  percent   hard    SEAse  S EH N T
    dee   deep      medium  SEAse  D IY
    do    doing     medium  SEAse  D UW
    down  downhill  hard    SEAse  D AW N
    ear   hear      easy    SEAse  IH R
    eck   neck      medium  SEAse  EH K
    er    her       easy    SEAse  ER
    fer   offer     easy    SEAse  F ER
    ger   germ      hard    SEAse  JH ER
    go    goat      medium  SEAse  G OW
    gy    energy    hard    SEAse  JH IY
    ide   ride      hard    SEAse  AY D
    igh   high      medium  SEAse  AY
    in    pin       easy    SEAse  IH N
    int   mint      easy    SEAse  IH N T
    key   monkey    easy    SEAse  K IY
    lay   play      easy    SEAse  L EY
    lee   sleep     easy    SEAse  L IY
    lie   lies      medium  SEAse  L AY
    lu    flu       medium  SEAse  L UW
    me    meet      medium  SEAse  M IY
    mer   mermaid   easy    SEAse  M ER
    night midnight  hard    SEAse  N AY T
    no    nose      hard    SEAse  N OW
    oa    boat      medium  SEAse  OW
    on    pond      easy    SEAse  AA N
    op    hop       medium  SEAse  AA P
    over  clover    hard    SEAse  OW V ER
    ow    cow       medium  SEAse  AW
    pea   peanut    medium  SEAse  P IY
    rain  train     medium  SEAse  R EY N
    ray   tray      medium  SEAse  R EY
    ree   tree      easy    SEAse  R IY
    ro    rope      easy    SEAse  R OW
    road  railroad  hard    SEAse  R OW D
    roo   room      medium  SEAse  R UW
    ry    try       medium  SEAse  R AY
    ser   serve     easy    SEAse  S ER
    side  inside    hard    SEAse  S AY D
    tea   team      medium  SEAse  T IY
    th    thin      easy    SEAse  TH
    toe   tiptoe    medium  SEAse  T OW
    too   tooth     hard    SEAse  T UW
    turn  return    hard    SEAse  T ER N
    un    sun       easy    SEAse  AH N
    up    cup       hard    SEAse  AH P
    way   away      easy    SEAse  W EY
"""


def read_table(table: str) -> Mapping[str, LetterCard]:
    cards = {}
    for letters, cue, difficulty, codes, *rest in map(str.split, table.strip().splitlines()):
        sound = " ".join(each for each in rest if "=" not in each)
        named = (each.split("=") for each in rest if "=" in each)
        cues = tuple((place, word) for where, word in named for place in _places(where))
        cards[letters] = LetterCard(letters, sound, cue, difficulty, _places(codes), cues)
    return MappingProxyType(cards)


def _places(codes: str) -> tuple[Place, ...]:
    return tuple(PLACE_CODES[code] for code in codes if code != "-")


DECK, RETIRED = read_table(_TABLE), read_table(_RETIRED)
KNOWN: Mapping[str, LetterCard] = MappingProxyType({**RETIRED, **DECK})
