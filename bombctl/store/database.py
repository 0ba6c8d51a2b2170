"""One copy of the journal, in today's format: its tables, and the SQL.

SQLite notices a broken page, but not a changed letter or a missing row. So everything has a
checksum, and the head lists all that the copy must hold. A read raises `Damaged` rather than
return something wrong.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from bombctl.core.records import Entry, Row
from bombctl.store.sqlite_file import (
    APPLICATION_ID,
    BUSY_S,
    FORMAT,
    Damaged,
    SqliteFile,
    damage_noticed,
    require,
)

FILE = "journal.db"
SPARE = f"{FILE}.spare"
PAGE_BYTES = 4096

_SCHEMA = (
    """CREATE TABLE events (
    seq     INTEGER PRIMARY KEY,  -- the only order there is
    at_ms   INTEGER NOT NULL,     -- the wall clock, which a Pi may have wrong
    game    TEXT NOT NULL,
    game_id INTEGER NOT NULL,
    type    TEXT NOT NULL,
    data    TEXT NOT NULL
)""",
    """CREATE TABLE seals (
    game          TEXT NOT NULL,
    game_id       INTEGER NOT NULL,
    first_seq     INTEGER NOT NULL,
    last_seq      INTEGER NOT NULL,
    rows_checksum INTEGER NOT NULL,
    date          TEXT,
    result        TEXT,
    checksum      INTEGER NOT NULL,
    PRIMARY KEY (game, game_id)
) WITHOUT ROWID""",
    "CREATE INDEX uncounted ON seals (game, game_id) WHERE result IS NULL",
    "CREATE TABLE names (player TEXT PRIMARY KEY, name TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE summaries (key TEXT PRIMARY KEY, value TEXT NOT NULL, checksum INTEGER NOT NULL)",
)
_ROWS_OF_GAME = "events WHERE game = ? AND game_id = ? AND seq BETWEEN ? AND ?"
# The text of `_rows_checksum`. SQLite makes it faster, and leaves the interpreter to the loop.
_ROWS_AS_TEXT = f"""
    SELECT group_concat(seq || ' ' || at_ms || ' ' || type || ' ' || data, char(10))
    FROM {_ROWS_OF_GAME} AND typeof(at_ms) || typeof(type) || typeof(data) = 'integertexttext'"""
LABEL_COLUMNS = {"names": "player, name", "notes": "key, value"}

GameKey = tuple[str, int]  # the kind of game, and its number
Labels = dict[str, dict[str, str]]  # the "names" by player, and the "notes" by key
Result = dict[str, dict[str, int]]  # by player: their games, their wins, and what else is tallied
Spans = list[list[int]]  # numbers, as the first and the last of each unbroken run


class Game(NamedTuple):
    rows: Sequence[Row]
    date: str | None = None  # of the first bang or deal, if the clock was known to be right
    result: Result | None = None  # None until it has been counted


class Head(NamedTuple):
    """What a copy holds, and how up to date it is."""

    identity: str  # random, and the same in two copies of one journal
    counter: int = 0  # every write raises it
    revision: int = 0  # the counter when a game or a name last changed
    last_seq: int = 0
    games: Mapping[str, Spans] = {}  # by kind
    labels: Mapping[str, Mapping[str, int]] = {}  # the checksum of each

    def numbers(self, kind: str) -> list[int]:
        return [n for first, last in self.games.get(kind, ()) for n in range(first, last + 1)]

    def last_number(self, kind: str) -> int:
        return max((last for _, last in self.games.get(kind, ())), default=0)


class _Seal(NamedTuple):
    game: str
    game_id: int
    first_seq: int
    last_seq: int
    rows_checksum: int
    date: str | None
    result: str | None


def checksum(*values: object) -> int:
    return crc32("\n".join(map(str, values)).encode())


def _rows_checksum(rows: Iterable[Row]) -> int:
    return checksum(*[f"{seq} {at_ms} {entry.type} {entry.data}" for seq, at_ms, entry in rows])


def checksums(labels: Labels) -> dict[str, dict[str, int]]:
    return {
        table: {key: checksum(table, key, value) for key, value in each.items()}
        for table, each in labels.items()
    }


def with_number(spans: Spans, number: int) -> Spans:
    if spans and spans[-1][1] == number - 1:
        return [*spans[:-1], [spans[-1][0], number]]
    return sorted([*spans, [number, number]])


def _without_number(spans: Spans, number: int) -> Spans:
    parts = [([a, min(b, number - 1)], [max(a, number + 1), b]) for a, b in spans]
    return [span for pair in parts for span in pair if span[0] <= span[1]]


def add_up(totals: Result, result: Result, sign: int = 1) -> None:
    for player, counts in result.items():
        total = totals.setdefault(player, {})
        total.update({key: total.get(key, 0) + sign * count for key, count in counts.items()})
        if not total["games"]:
            del totals[player]


def rows_of(file: SqliteFile, source: str, *values: object) -> list[Row]:
    query = f"SELECT seq, at_ms, game, game_id, type, data FROM {source} ORDER BY seq"
    return [Row(seq, at_ms, Entry(*entry)) for seq, at_ms, *entry in file.run(query, *values)]


class Database:
    def __init__(self, file: SqliteFile) -> None:
        self.file = file

    @classmethod
    def for_writing(cls, path: Path) -> Self:
        with path.open("rb+") as file:
            # With anything else here, SQLite would call the file read-only for ever.
            require(file.read(19)[18:] in (b"\1", b"\2"), "its header is garbled")
        return cls._connect(path, "PRAGMA journal_mode = WAL", "PRAGMA synchronous = FULL")

    @classmethod
    def create(cls, path: Path, head: Head) -> Self:
        """A new journal to fill. The caller syncs the file."""
        database = cls._connect(
            path,
            *(f"PRAGMA page_size = {PAGE_BYTES}", "PRAGMA journal_mode = MEMORY"),
            *("PRAGMA synchronous = OFF", "BEGIN", *_SCHEMA, f"PRAGMA user_version = {FORMAT}"),
            f"PRAGMA application_id = {APPLICATION_ID + FORMAT}",
        )
        database._put_summary("head", head)
        database.file.run("COMMIT")
        return database

    @classmethod
    def _connect(cls, path: Path, *statements: str) -> Self:
        file = SqliteFile(sqlite3.connect(path, timeout=BUSY_S, check_same_thread=False))
        try:
            for each in ("PRAGMA cache_size = -256", "PRAGMA secure_delete = ON", *statements):
                file.run(each)
        except BaseException:
            file.connection.close()
            raise
        return cls(file)

    def close(self) -> None:
        self.file.connection.close()

    def head(self) -> Head:
        found = self._summary("head")
        require(found, "its head is missing")
        return Head(*found)

    def game(self, key: GameKey) -> Game:
        seal = self._whole(key)
        rows = rows_of(self.file, _ROWS_OF_GAME, *seal[:4])
        return Game(rows, seal.date, json.loads(seal.result or "null"))

    def _whole(self, key: GameKey) -> _Seal:
        """The seal of a game whose rows match it."""
        seal = self._seal(key)
        if not seal or checksum(self.file.value(_ROWS_AS_TEXT, *seal[:4])) != seal.rows_checksum:
            raise Damaged(f"{key[0]} game {key[1]} is not as stored")
        return seal

    def labels(self, table: str) -> dict[str, str]:
        """Those that are whole. The head tells whether they are all."""
        rows = self.file.scan(table, f"{LABEL_COLUMNS[table]}, checksum")
        return {key: value for key, value, own in rows if checksum(table, key, value) == own}

    def game_keys(self) -> set[GameKey]:
        """The games of which there are rows, for when the head is lost."""
        return set(self.file.scan("events", "game, game_id"))

    def totals(self, kind: str) -> tuple[Result, list[int]]:
        """The sum of the results, and the numbers of the games that have none yet."""
        counted, totals = self._summary(f"totals.{kind}") or (0, {})
        query = "SELECT game_id FROM seals INDEXED BY uncounted WHERE game = ? AND result IS NULL"
        others = [number for (number,) in self.file.run(query, kind)]
        stored = sum(last + 1 - first for first, last in self.head().games.get(kind, ()))
        require(counted + len(others) == stored, "the standings miss a game")
        return totals, others

    def check(self) -> None:
        self.file.check()
        schema = self.file.run("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
        require({each for (each,) in schema} == set(_SCHEMA), "its tables have changed")
        head = self.head()
        for table, listed in head.labels.items():
            require(checksums({table: self.labels(table)})[table] == listed, f"it lacks {table}")
        for kind in head.games:
            self.totals(kind)
            for number in head.numbers(kind):
                self._whole((kind, number))

    def append(
        self,
        games: Iterable[tuple[GameKey, Game | None]],
        labels: Labels | None = None,
        counter: int | None = None,
    ) -> None:
        """Store these games, whole, and all the labels, in one transaction. None erases a game.

        Only what differs is written, so it is safe to repeat.
        """
        self.file.run("PRAGMA shrink_memory")  # so that the checks see the file, not a cache
        with damage_noticed(), self.file.connection:
            before = head = self.head()
            for key, game in games:
                head = self._put_game(head, key, game)
            if labels is not None:
                head = head._replace(labels=self._put_labels(head, labels))
            head = head._replace(counter=counter or head.counter + 1)
            renamed = head.labels.get("names") != before.labels.get("names")
            if renamed or (head.games, head.last_seq) != (before.games, before.last_seq):
                head = head._replace(revision=head.counter)
            self._put_summary("head", head)

    def _put_game(self, head: Head, key: GameKey, game: Game | None) -> Head:
        (kind, number), old = key, self._seal(key)
        spans, last_seq = head.games.get(kind, []), head.last_seq
        listed = any(first <= number <= last for first, last in spans)
        require(listed == bool(old), f"{kind} game {number} has lost its seal")
        self._recount(kind, json.loads(old.result or "null") if old else None, game and game.result)
        if game:
            self._put_rows(key, game, after=old.last_seq if old else 0)
            spans = spans if listed else with_number(spans, number)
            last_seq = max(last_seq, game.rows[-1].seq)
        elif old:
            self.file.run(f"DELETE FROM {_ROWS_OF_GAME}", *old[:4])
            self.file.run("DELETE FROM seals WHERE game = ? AND game_id = ?", *key)
            spans = _without_number(spans, number)
        games = {name: each for name, each in {**head.games, kind: spans}.items() if each}
        return head._replace(games=games, last_seq=last_seq)

    def _put_rows(self, key: GameKey, game: Game, after: int) -> None:
        """Add the rows, and read the game back as the log will: only then is it saved."""
        rows, result = game.rows, None if game.result is None else _as_json(game.result)
        self.file.connection.executemany(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)",
            ((seq, at_ms, *entry) for seq, at_ms, entry in rows if seq > after),
        )
        seal = _Seal(*key, rows[0].seq, rows[-1].seq, _rows_checksum(rows), game.date, result)
        self.file.run("REPLACE INTO seals VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *seal, checksum(*seal))
        self._whole(key)

    def _recount(self, kind: str, old: Result | None, new: Result | None) -> None:
        if old != new:
            counted, totals = self._summary(f"totals.{kind}") or (0, {})
            add_up(totals, old or {}, sign=-1)
            add_up(totals, new or {})
            counted += (new is not None) - (old is not None)
            self._put_summary(f"totals.{kind}", (counted, totals))

    def _put_labels(self, head: Head, labels: Labels) -> dict[str, dict[str, int]]:
        wanted = checksums(labels)
        for table, listed in wanted.items():
            stored = head.labels.get(table, {})
            if stored.keys() - listed.keys():
                # All is written afresh, so that no page keeps a stray copy of what is erased.
                self.file.run(f"DELETE FROM {table}")
                stored = {}
            for key, own in listed.items():
                if stored.get(key) != own:
                    row = key, labels[table][key], own
                    self.file.run(f"REPLACE INTO {table} VALUES (?, ?, ?)", *row)
        return wanted

    def scrub(self) -> bool:
        """Empty the write-ahead log into the file. False if a reader is still using it."""
        self.file.run("PRAGMA busy_timeout = 0")
        try:
            return not self.file.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.file.run(f"PRAGMA busy_timeout = {BUSY_S * 1000}")

    def _seal(self, key: GameKey) -> _Seal | None:
        for *seal, own in self.file.run("SELECT * FROM seals WHERE game = ? AND game_id = ?", *key):
            require(checksum(*seal) == own, f"{key[0]} game {key[1]} has a broken seal")
            return _Seal(*seal)
        return None

    def _summary(self, key: str) -> Any:
        query = "SELECT value, checksum FROM summaries NOT INDEXED WHERE key = ?"
        for value, own in self.file.run(query, key):
            require(checksum(key, value) == own, f"its {key} is garbled")
            return json.loads(value)
        return None

    def _put_summary(self, key: str, value: object) -> None:
        text = _as_json(value)
        self.file.run(
            "INSERT INTO summaries VALUES (?1, ?2, ?3) "
            "ON CONFLICT (key) DO UPDATE SET value = ?2, checksum = ?3",
            *(key, text, checksum(key, text)),
        )


def _as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
