"""What the printed rules say. A star marks a house rule.

Every duration, rhythm and menu number is filled in from the prop's own, so that none can drift.
"""

from typing import NamedTuple

from bombctl.core import cues, menu, timing
from bombctl.core.checks import MAX_SEATS, MIN_SEATS
from bombctl.core.cues import Cue
from bombctl.games.boom.rules.deck import Face
from bombctl.games.boom.text import FACES
from bombctl.languages import decimal, later, laterc, tr, translated, trc, trn
from bombctl.printing import GameSet
from bombctl.printing.beeps import sign_in_words


class Sign(NamedTuple):
    cue: Cue
    name: str
    meaning: str


def face_name(face: Face) -> str:
    return translated(FACES[face]).upper()


def first_game(game: GameSet) -> str:
    ring = tr(
        "<b>Your first game.</b> {fewest} to {most} players sit in a ring; the youngest is seat 1 "
        "and starts.",
        fewest=MIN_SEATS,
        most=MAX_SEATS,
    )
    if game.options.loser == "off":
        then = tr("The bomb is only a timer: count your own cards.")
    elif game.options.players:
        then = tr("The bomb knows the seats already, so just play.")
    else:
        then = tr(
            "<b>Hold</b> the button until {question}, let everyone <b>tap</b> once, and "
            "<b>hold</b> again. If the first hold gives {stopped}, the bomb has seats from "
            "before: tap {taps} times and hold, and then everyone taps.",
            question=_heard(cues.QUESTION),
            stopped=_heard(cues.STOPPED),
            taps=menu.NEW_TABLE.number,
        )
    return f"{ring} {then}"


def steps(game: GameSet) -> list[str]:
    passing = tr("Say a word that fits, and pass the bomb on.")
    bang = tr("<b>Bang!</b> Whoever holds the bomb takes the card.")
    if game.options.loser == "tap":
        bang += " " + tr(
            "At {question} they <b>tap their seat number</b>: 3 taps for seat 3. The bomb beeps "
            "it back.",
            question=_heard(cues.QUESTION),
        )
    elif game.options.loser == "pass":
        passing = tr("Say a word that fits, <b>tap once</b>, and pass it on.")
        bang += " " + tr("The bomb beeps their seat number.")
    end = trn(
        "After {n} round the fewest cards win.",
        "After {n} rounds the fewest cards win.",
        game.options.rounds,
    )
    return [
        _deal(game),
        tr("The starter <b>taps</b> the button to light the fuse."),
        passing,
        bang,
        " ".join([tr("The loser starts the next round.*"), end, tr("A tie is a shared win.*")]),
    ]


def _deal(game: GameSet) -> str:
    if not game.die:
        return tr("Turn a card over and read it out.")
    if all(len(game.box.faces(card)) == len(game.die) for card in game.cards):
        return tr("Turn a card over and roll the die.")
    return tr("Turn a card over and roll the die. If the card names that face, roll again.")


_WHAT_COUNTS = {
    "sound": later(
        "<b>Sound counts</b>, not spelling: CUR as in <i>curl</i> allows <i>scurry</i> and "
        "<i>colonel</i>, but not <i>cure</i>."
    ),
    "spelling": later(
        "<b>Spelling counts</b>, not sound: CUR allows <i>scurry</i> and <i>cure</i>, but "
        "not <i>colonel</i>."
    ),
    "either": later(
        "<b>Sound or spelling</b> will do:* CUR allows both <i>colonel</i> and <i>cure</i>."
    ),
}


def word_rules(game: GameSet) -> list[str]:
    challenge = tr(
        "<b>Call out a bad word</b> before the bomb is passed. The speaker keeps it until they "
        "find a good one."
    )
    if game.themes:
        return [
            tr("<b>Name something</b> that belongs to the card. If in doubt, the table decides."),
            tr("<b>Not allowed:</b> a word already said this round.*"),
            challenge,
        ]
    refused = [] if game.options.proper_nouns else [trc("not allowed", "a proper noun;")]
    if game.options.plurals:
        refused.append(trc("not allowed", "a word already said this round;*"))
    else:
        refused.append(trc("not allowed", "a word already said this round or its plural;*"))
    not_allowed = tr(
        "<b>Not allowed:</b> {items} another form of a verb already said; an adjective made from "
        "a word already said.",
        items=" ".join(refused),
    )
    return [translated(_WHAT_COUNTS[game.options.words]), not_allowed, challenge]


def without_a_die(game: GameSet) -> str:
    if game.themes:
        return tr("At the beach: sand, a bucket, a crab, an ice cream ...")
    return tr("The letters may stand anywhere: ANTenna, plANT, slANTed")


def gestures(game: GameSet) -> dict[str, list[str]]:
    """Each gesture's title, and its uses."""
    taps = [tr("lights the fuse"), tr("resumes after a pause")]
    holds = [tr("between rounds, opens the menu")]
    long_holds = [
        tr(
            "begun in a fuse's first {seconds} s, <b>puts it out</b>",
            seconds=decimal(timing.PUT_OUT_S),
        ),
        tr("begun later in a fuse, <b>pauses</b> it"),
        tr("anywhere else, ends in the <b>menu</b>"),
    ]
    if game.options.loser == "pass":
        taps.append(tr("counts a pass to the next seat"))
    if game.options.loser == "tap":
        taps.append(tr("counts the loser's seat"))
    if game.options.loser == "off":
        holds = [tr("opens the menu, or counts the seats if there are none")]
    else:
        holds += [tr("as a seat is beeped, says “wrong”"), tr("at game over, starts a rematch")]
        long_holds[-1] = tr(
            "anywhere else, ends in the <b>menu</b> (at game over, a rematch starts first)"
        )
    return {
        tr("Tap: press and let go"): taps,
        tr("Hold: down for {seconds} s", seconds=decimal(timing.HOLD_S)): holds,
        tr("Long hold: down for {seconds} s", seconds=decimal(timing.LONG_HOLD_S)): long_holds,
    }


def slips(game: GameSet) -> dict[str, str]:
    """What can go wrong, and what to do about it."""
    back = menu.BACK.number
    fixes = {
        tr("Lit by mistake"): tr(
            "Long hold at once. If that only pauses it, choose menu {number}.", number=back
        ),
        tr("Clicks speed up"): tr("A long hold is coming. Let go, unless you want one."),
    }
    if game.options.loser == "tap":
        fixes[tr("Too few taps")] = tr(
            "Add the rest within {seconds} s.", seconds=decimal(timing.PICK_LAPSES_S)
        )
    if game.options.loser == "off":
        fixes[tr("An unfair bang")] = tr(
            "Choose menu {number}, and play the round again.", number=back
        )
    else:
        fixes[tr("Wrong seat")] = tr("Hold while it beeps the seat, then tap the right one.")
        fixes[tr("Noticed too late")] = tr("Choose menu {number}, then tap the seat.", number=back)
    fixes[tr("Lost in a menu")] = tr(
        "Leave it alone for {seconds} s.", seconds=decimal(timing.MENU_S)
    )
    return fixes


MENU = later("Long hold, tap the number, then hold.")
LISTENING = later("Listen to these, or watch the light. You never press them.")
NUMBERS = later(
    "<b>Numbers.</b> Add up the beeps: a long one is 5, and a short one is 1. A trill is 0."
)

LAST_ROUND_TIMES = len(cues.LAST_ROUND.steps) // len(cues.READY.steps)
SIGNS = (
    Sign(
        cues.READY,
        laterc("sign", "Ready"),
        later("Light the fuse. Heard {times} times, it is the last round."),
    ),
    Sign(cues.QUESTION, laterc("sign", "Question"), later("Tap to say who lost, or who plays.")),
    Sign(cues.STOPPED, laterc("sign", "Stopped"), later("It has paused, or the menu is open.")),
    Sign(cues.FANFARE, laterc("sign", "Game over"), later("The winners' seat numbers follow.")),
    Sign(cues.ERROR, laterc("sign", "No"), later("It cannot do that.")),
)


def _heard(cue: Cue) -> str:
    return f"<i>{sign_in_words(cue)}</i>"
