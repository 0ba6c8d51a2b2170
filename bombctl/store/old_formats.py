"""Reading a journal of formats 1 to 3, which was kept once and has no head.

Format 1 has `events`, with an index by game, and `names`. Format 2 adds `notes`. Format 3 adds
`seals`, and a spare of each name and note. These files are only ever read.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from bombctl.core.records import Row
from bombctl.games import registry
from bombctl.store.database import LABEL_COLUMNS, Game, GameKey, checksum, rows_of
from bombctl.store.sqlite_file import Damaged, SqliteFile, require

# The inner query reads the index and the outer one the table, so each checks the other.
_BY_INDEX = "events WHERE seq IN (SELECT seq FROM events WHERE game = ? AND game_id = ?)"
_BY_TABLE = "events NOT INDEXED WHERE game = ? AND game_id = ? AND seq BETWEEN ? AND ?"


class OldJournal:
    def __init__(self, file: SqliteFile, version: int) -> None:
        self.file, self._version = file, version
        self.perhaps_more = False  # whether something may be lost without a trace

    def game_keys(self) -> set[GameKey]:
        indexed, sealed = self._listed("events"), self._listed("seals")
        if indexed is not None and sealed:
            return indexed | sealed
        keys = {*(indexed or ()), *(sealed or ()), *self._spans}
        self.perhaps_more |= indexed is None and not sealed and "events" in self.file.gaps
        return keys

    def game(self, key: GameKey) -> Game:
        """A game must match its seal. Without one, the table and its index must agree on it."""
        seal, indexed = self._seal(key), self._rows(key, _BY_INDEX)
        if seal and indexed and _checksum(indexed) == seal[0]:
            return Game(indexed, seal[1])
        rows = self._rows(key, _BY_TABLE, *self._spans.get(key, (0, 0))) or []
        if seal:
            whole = _checksum(rows) == seal[0]
        else:
            agreed = "events" not in self.file.gaps if indexed is None else rows == indexed
            whole = bool(rows) and agreed and _makes_sense(rows)
        require(whole, f"{key[0]} game {key[1]} is not as stored")
        return Game(rows, seal[1] if seal else None)

    def labels(self, table: str) -> dict[str, str]:
        """A spare has a checksum, so it is believed before its original."""
        found = self._originals(table) | self._spares(table)
        tables = {table, f"spare_{table}"} if self._version == 3 else {table}
        self.perhaps_more |= tables <= self.file.gaps
        gone = {("journal.edits", found.get("journal.edits"))}  # a counter, now in the head
        gone |= {(key, "null") for key in found if table == "notes"}  # a deleted deck
        return dict(each for each in found.items() if each not in gone)

    def check(self) -> None:
        self.file.check()
        for table in LABEL_COLUMNS if self._version == 3 else ():
            require(self._originals(table) == self._spares(table), f"the {table} are garbled")
        for key in self.game_keys():
            self.game(key)

    def _originals(self, table: str) -> dict[str, str]:
        if (table, self._version) == ("notes", 1):
            return {}
        return {str(key): str(value) for key, value in self.file.scan(table, LABEL_COLUMNS[table])}

    def _spares(self, table: str) -> dict[str, str]:
        rows = self.file.scan(f"spare_{table}", "*") if self._version == 3 else ()
        return {key: value for key, value, own in rows if checksum(table, key, value) == own}

    def _listed(self, table: str) -> set[GameKey] | None:
        with suppress(Damaged):
            return set(self.file.run(f"SELECT DISTINCT game, game_id FROM {table}"))
        return None

    @cached_property
    def _spans(self) -> dict[GameKey, tuple[int, int]]:
        """The first and last row of each game, found without the index."""
        spans: dict[GameKey, tuple[int, int]] = {}
        for seq, game, number in self.file.scan("events", "seq, game, game_id"):
            spans[game, number] = spans.get((game, number), (seq,))[0], seq
        return spans

    def _seal(self, key: GameKey) -> tuple[int, str | None] | None:
        """The checksum of its rows, and its date."""
        with suppress(Damaged):
            query = "SELECT * FROM seals WHERE game = ? AND game_id = ?"
            for *seal, own in self.file.run(query, *key):
                if checksum(*seal) == own:
                    return seal[2], seal[4]
        return None

    def _rows(self, key: GameKey, source: str, *span: int) -> list[Row] | None:
        with suppress(Damaged):
            rows = rows_of(self.file, source, *key, *span)
            # No checksum covers the time.
            rows = [row if isinstance(row.at_ms, int) else row._replace(at_ms=0) for row in rows]
            return rows if all(row.entry[:2] == key for row in rows) else None
        return None


def _checksum(rows: Sequence[Row]) -> int:
    return checksum(*[f"{seq} {entry.type} {entry.data}" for seq, _, entry in rows])


def _makes_sense(rows: Sequence[Row]) -> bool:
    kind, entries = rows[0].entry.game, [row.entry for row in rows]
    try:
        if kind in registry.GAMES:
            registry.reports(kind).report(entries, {})
    except ValueError:
        return False
    return all(isinstance(text, str) for entry in entries for text in entry[2:])
