"""The cards and themes in a language's folder. Each file is read once, when it is first needed."""

import errno
from collections.abc import Mapping
from functools import cache

from bombctl.languages import ENGLISH, available
from bombctl.words.en.cards import KNOWN, LetterCard, read_table
from bombctl.words.place import Place

CARDS, THEMES = "cards.txt", "themes.txt"


@cache
def cards(language: str) -> Mapping[str, LetterCard]:
    """The cards whose sound and cue we know in this language. Empty if it has no deck."""
    if language == ENGLISH:
        return KNOWN
    try:
        listed = read_table("\n".join(_lines(language, CARDS)))
    except (KeyError, ValueError):
        message = "give each card a line with its letters, cue, difficulty, places and sound"
        raise OSError(errno.EINVAL, message, str(available()[language].folder / CARDS)) from None
    return {letters: card if card.cues else _cued(card) for letters, card in listed.items()}


def _cued(card: LetterCard) -> LetterCard:
    """A card whose line has only a main cue. That serves where its spelling shows that it counts.

    Spelling cannot show "not at the start" or "not at the end", because letters may be silent.
    """
    word, letters = card.cue.casefold(), card.letters.casefold()
    once = word.count(letters) == 1
    shown = {
        Place.ANYWHERE: True,
        Place.START: once and word.startswith(letters),
        Place.END: once and word.endswith(letters),
    }
    return card._replace(cues=tuple((place, card.cue) for place in card.places if shown.get(place)))


@cache
def themes(language: str) -> tuple[str, ...]:
    """Empty if the language has none of its own."""
    return () if language == ENGLISH else tuple(dict.fromkeys(_lines(language, THEMES)))


def _lines(language: str, name: str) -> list[str]:
    found = available().get(language)
    if found is None or not (found.folder / name).exists():
        return []
    lines = (found.folder / name).read_text("utf-8-sig", "replace").splitlines()
    return [text for line in lines if (text := line.partition("#")[0].strip())]
