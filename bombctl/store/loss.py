"""What damage has cost a journal: its record in the notes, and the sentences that tell of it."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bombctl.games import registry
from bombctl.languages import all_of, tr, trn
from bombctl.store.database import GameKey

OWN_NOTES = "journal."  # how the keys begin of the notes that are not the players' choices
_NOTE = f"{OWN_NOTES}lost"
_MOST_LISTED = 12


class Loss(NamedTuple):
    games: frozenset[GameKey] = frozenset()
    names: int = 0
    choices: int = 0
    perhaps_more: bool = False  # so much was damaged that something may have gone without a trace
    cut_short: frozenset[GameKey] = frozenset()  # whole only in a copy that was behind

    @classmethod
    def noted_in(cls, notes: Mapping[str, str]) -> "Loss":
        try:
            games, names, choices, more, *rest = json.loads(notes[_NOTE])  # format 3 has no rest
            return cls(_keys(games), int(names), int(choices), bool(more), *map(_keys, rest))
        except (KeyError, TypeError, ValueError):
            return cls()

    def added_to(self, notes: dict[str, str]) -> dict[str, str]:
        total = Loss.noted_in(notes).plus(self)
        return notes if total == Loss() else {**notes, _NOTE: json.dumps(total, default=sorted)}

    def plus(self, other: "Loss") -> "Loss":
        return Loss(
            self.games | other.games,
            self.names + other.names,
            self.choices + other.choices,
            self.perhaps_more or other.perhaps_more,
            self.cut_short | other.cut_short,
        )

    def sentences(self) -> list[str]:
        """Empty if nothing was lost."""
        lost = list(_games(self.games))
        if self.names:
            lost.append(trn("{n} name", "{n} names", self.names))
        if self.choices:
            lost.append(
                trn(
                    "{n} choice made on the page or in the menu",
                    "{n} choices made on the page or in the menu",
                    self.choices,
                )
            )
        sentences = []
        if lost:
            sentences.append(
                tr("The journal was damaged, which cost {things}.", things=all_of(lost))
            )
        if self.perhaps_more and lost:
            sentences.append(tr("More may have been lost without a trace."))
        elif self.perhaps_more:
            sentences.append(tr("The journal was badly damaged, and games may have been lost."))
        if short := list(_games(self.cut_short - self.games)):
            sentences.append(
                tr("Damage may have cost the latest play of {games}.", games=all_of(short))
            )
        return sentences


def _keys(pairs: Iterable[tuple[str, int]]) -> frozenset[GameKey]:
    return frozenset((str(game), int(number)) for game, number in pairs)


def _games(keys: Iterable[GameKey]) -> Iterator[str]:
    numbers: dict[str, list[str]] = {}
    for game, number in sorted(keys):
        numbers.setdefault(registry.title(game), []).append(str(number))
    for title, each in numbers.items():
        if len(each) > _MOST_LISTED:
            yield trn(
                "{n} {title} game between {first} and {last}",
                "{n} {title} games between {first} and {last}",
                len(each),
                title=title,
                first=each[0],
                last=each[-1],
            )
        else:
            yield trn(
                "{title} game {numbers}",
                "{title} games {numbers}",
                len(each),
                title=title,
                numbers=all_of(each),
            )
