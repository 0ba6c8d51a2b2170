"""The standings: each named player's totals across the stored games of one kind.

A game must be replayed to be counted, and a Pi Zero would take minutes over a few hundred games of
Tock. So the daemon stores each game's result, and the journal keeps their sum. A result holds
players' ids and no name, so renaming or forgetting someone changes none.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from bombctl.games.registry import reports
from bombctl.store.database import Game, Result, add_up
from bombctl.store.reading import Stored

Standing = dict[str, Any]


def columns(kind: str) -> list[str]:
    """The keys of a standing, besides `name`."""
    return ["games", "wins", *reports(kind).TALLIED]


def result_of(game: Game, is_current: bool) -> Result:
    """Raises a ValueError if the game cannot be replayed."""
    kind, result = game.rows[0].entry.game, Result()
    report = reports(kind).report([row.entry for row in game.rows], _Ids(), is_current)
    for player, won, counts in reports(kind).tally(report) if report else ():
        # Whoever moved to another seat has still played only one game.
        _, wins, *sums = result.get(player, dict.fromkeys(columns(kind), 0)).values()
        sums = [before + count for before, count in zip(sums, counts, strict=True)]
        result[player] = dict(zip(columns(kind), [1, max(wins, int(won)), *sums], strict=True))
    return result


def of(journal: Stored, kind: str) -> list[Standing]:
    """Most wins come first, then fewest cards a round, and then fewest games."""
    totals, uncounted = journal.totals(kind)
    current_id = journal.current_id(kind) if uncounted else None
    for number in uncounted:
        if game := journal.game((kind, number)):
            try:
                add_up(totals, game.result or result_of(game, number == current_id))
            except ValueError:
                journal.unreadable.add((kind, number))
    by_name = Result()
    for player, name in journal.names().items():
        if player in totals:  # someone named while the journal was out of reach has two ids
            add_up(by_name, {name: totals[player]})
    return sorted(({"name": name, **total} for name, total in by_name.items()), key=_rank)


def _rank(row: Standing) -> tuple[int, float, int, str]:
    return -row["wins"], row.get("cards", 0) / (row.get("rounds") or 1), row["games"], row["name"]


class _Ids(Mapping[str, str]):
    """Names that call every player by their id."""

    def __getitem__(self, player: str) -> str:
        return player

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0
