"""Reading the journal: each game, name and note from the latest copy in which it is whole."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from bombctl.core.errors import Failed
from bombctl.languages import tr
from bombctl.store import swap
from bombctl.store.database import (
    FILE,
    LABEL_COLUMNS,
    Database,
    Game,
    GameKey,
    Head,
    Labels,
    Result,
    checksum,
    checksums,
    with_number,
)
from bombctl.store.loss import Loss
from bombctl.store.sqlite_file import DISK_FAULTS, FORMAT, Damaged, snapshot

if TYPE_CHECKING:
    from bombctl.store.old_formats import OldJournal

T = TypeVar("T")

BEHIND = "it lacks the latest writes"
_OLD = "old"  # the identity of every journal from before format 4


class Stored:
    """One snapshot of a journal. Damage never raises: it is noted in `faults` and in `loss`."""

    def __init__(self, paths: Sequence[Path], stack: ExitStack) -> None:
        self.faults: dict[Path, str] = {}  # what has been found wrong with each copy
        self.heads: dict[Path, Head] = {}
        self.unreadable: set[GameKey] = set()  # whole, but this release cannot replay them
        self._copies: dict[Path, Database | OldJournal] = {}
        self._labels: Labels = {}
        self._lost: set[GameKey] = set()
        self._cut_short: set[GameKey] = set()
        self._perhaps_more = False
        self._old: OldJournal | None = None
        for path in paths:
            try:
                self._open(path, stack)
            except Damaged as damage:
                self.faults[path] = str(damage)
            except (OSError, sqlite3.Error) as error:
                if path == paths[0] or not self.heads:
                    raise
                self.faults[path] = str(getattr(error, "strerror", None) or error)
        if len(paths) == 2:
            self._compare(*paths)
        self.head = self._latest_head() or self._pieced_head()

    def _open(self, path: Path, stack: ExitStack) -> None:
        try:
            path.stat()
        except FileNotFoundError:
            return
        file = snapshot(path, stack)
        if (version := file.format()) == FORMAT:
            self._copies[path] = database = Database(file)
            self.heads[path] = database.head()
        else:
            from bombctl.store.old_formats import OldJournal

            self._copies[path] = self._old = OldJournal(file, version)

    def _compare(self, first: Path, spare: Path) -> None:
        """Note a copy that is missing or behind, or that belongs to another journal."""
        ours, theirs = self.heads.get(first), self.heads.get(spare)
        stray = self._old or (ours and theirs and ours.identity != theirs.identity)
        if stray and spare in self._copies:  # somebody has put another file in the first's place
            self.faults[spare] = "it belongs to another journal"
            del self._copies[spare]
            self.heads.pop(spare, None)
        elif ours and theirs:
            # The spare is written second, so it may be one write behind.
            if not 0 <= ours.counter - theirs.counter <= 1:
                late = first if ours.counter < theirs.counter else spare
                self.faults[late] = BEHIND
        elif ours or theirs:
            self.faults.setdefault(spare if ours else first, "it is missing")

    def _latest_head(self) -> Head | None:
        """Put the copies in order, the latest first. None if that one has lost its head."""

        def lateness(path: Path) -> tuple[int, int]:
            if head := self.heads.get(path):
                return head.last_seq, head.counter
            return self._last_seq(self._copies[path]), -1

        if len(self._copies) > 1:
            order = sorted(self._copies, key=lateness, reverse=True)
            self._copies = {path: self._copies[path] for path in order}
        return next((self.heads.get(path) for path in self._copies), None)

    def _pieced_head(self) -> Head:
        """A head for an old journal, or one that has lost its own, from all that can be read."""
        copies, numbers = list(self._copies.values()), dict[str, list[int]]()
        for kind, number in set[GameKey]().union(*(copy.game_keys() for copy in copies)):
            if isinstance(kind, str) and isinstance(number, int):
                numbers.setdefault(kind, []).append(number)
        labels: Labels = {table: {} for table in LABEL_COLUMNS}
        for table, found in labels.items():
            for copy in reversed(copies):
                found.update(copy.labels(table))
        self._perhaps_more = self._old.perhaps_more if self._old else self.damaged
        for path, copy in self._copies.items():
            if copy.file.gaps:
                self.faults.setdefault(path, "some of its pages cannot be read")
        return Head(
            identity=_OLD if self._old else "",
            counter=max((head.counter for head in self.heads.values()), default=0),
            last_seq=max(map(self._last_seq, copies), default=0),
            games={kind: reduce(with_number, sorted(each), []) for kind, each in numbers.items()},
            labels=checksums(labels),
        )

    @staticmethod
    def _last_seq(copy: "Database | OldJournal") -> int:
        with suppress(Damaged):
            return int(copy.file.value("SELECT coalesce(max(rowid), 0) FROM events"))
        return max((int(seq) for (seq,) in copy.file.scan("events", "rowid")), default=0)

    @property
    def damaged(self) -> bool:
        return bool(self.faults)

    @property
    def exists(self) -> bool:
        return bool(self._copies or self.faults)

    def check(self) -> None:
        """Look at the whole of both copies for damage, and not only at what is asked for."""
        for path, copy in self._copies.items():
            self._attempt(path, copy.check)
        if self.damaged and not self.sound_copies():
            for key in self.game_keys():
                self.game(key)  # which notes it if it is lost

    def sound_copies(self) -> list[Path]:
        """Those that are up to date, and in which no damage has been met."""
        return [p for p, head in self.heads.items() if head == self.head and p not in self.faults]

    def kinds(self) -> list[str]:
        return sorted(self.head.games)

    def game_keys(self) -> Iterator[GameKey]:
        return ((kind, number) for kind in self.kinds() for number in self.head.numbers(kind))

    def game(self, key: GameKey) -> Game | None:
        """One of the games that the head lists. None if it is lost."""
        for path, copy in self._copies.items():
            if game := self._attempt(path, copy.game, key):
                head = self.heads.get(path, self.head)
                # A copy that is behind may lack rows, but only of the games that were in play.
                if head.last_seq < self.head.last_seq and key[1] >= head.last_number(key[0]) - 1:
                    self._cut_short.add(key)
                return game
        self._lost.add(key)
        return None

    def last_number(self, kind: str) -> int:
        """The highest that has been used. That of a lost game is not used again."""
        lost = Loss.noted_in(self.labels("notes")).games
        return max([self.head.last_number(kind), *(n for each, n in lost if each == kind)])

    def recent(self, kind: str) -> dict[GameKey, Game]:
        """The last game, and the one that Back can reach. Neither, if the last is lost."""
        last, spans = self.last_number(kind), self.head.games.get(kind, ())
        listed = [(kind, n) for n in (last - 1, last) if any(a <= n <= b for a, b in spans)]
        found = {key: game for key in listed if (game := self.game(key))}
        return found if (kind, last) in found else {}

    def current_id(self, kind: str) -> int | None:
        """The game that play would go on with. Going back can make it the last but one."""
        last_rows = [game.rows[-1] for game in self.recent(kind).values()]
        return max(last_rows).entry.game_id if last_rows else None

    def labels(self, table: str) -> dict[str, str]:
        if table not in self._labels:
            listed, found = self.head.labels.get(table, {}), self._labels.setdefault(table, {})
            for path, copy in self._copies.items():
                for key, value in copy.labels(table).items():
                    if checksum(table, key, value) == listed.get(key):
                        found[key] = value
                if len(found) == len(listed):
                    break
                self.faults.setdefault(path, f"it lacks {table}")
        return dict(self._labels[table])

    def names(self) -> dict[str, str]:
        return self.labels("names")

    def notes(self) -> dict[str, str]:
        return self.labels("notes")

    def totals(self, kind: str) -> tuple[Result, list[int]]:
        """The sum of the stored results, and the numbers of the games that it leaves out."""
        for path, copy in self._copies.items():
            latest = isinstance(copy, Database) and self.heads.get(path) == self.head
            if latest and (found := self._attempt(path, Database.totals, copy, kind)):
                return found
        return {}, self.head.numbers(kind)

    def loss(self, games: Collection[GameKey] = (), labels: Labels | None = None) -> Loss:
        """What the damage that has been met has cost, besides the games and labels given."""

        def lacking(table: str) -> int:
            found = {*self.labels(table), *(labels[table] if labels else ())}
            return len(self.head.labels.get(table, {}).keys() - found)

        names, notes = lacking("names"), lacking("notes")
        lost, cut_short = (frozenset(each - {*games}) for each in (self._lost, self._cut_short))
        return Loss(lost, names, notes, self._perhaps_more, cut_short)

    def losses(self) -> list[str]:
        """Sentences on what damage has cost, earlier or now. Empty if nothing."""
        earlier = Loss.noted_in(self.notes())
        return earlier.plus(self.loss()).plus(Loss(frozenset(self.unreadable))).sentences()

    def copy_games(self, into: Database, newer: Mapping[GameKey, Game | None] = {}) -> None:
        """Copy every game that is whole. Those that are `newer` replace the stored ones."""
        keys = sorted({*self.game_keys(), *newer})
        games = ((key, newer[key] if key in newer else self.game(key)) for key in keys)
        into.append(games, counter=into.head().counter)

    def _attempt(self, path: Path, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except Damaged as damage:
            self.faults.setdefault(path, str(damage))
            return None


@contextmanager
def reading(state_dir: Path) -> Iterator[Stored]:
    """The state directory's journal. Raises one of DISK_FAULTS if it is out of reach."""
    for last_try in (False, False, True):
        with ExitStack() as stack:
            paths = swap.copies(state_dir)
            journal = Stored(paths, stack)
            # A write or a swap between the opening of one copy and the other looks like damage.
            if last_try or (not journal.damaged and paths == swap.copies(state_dir)):
                yield journal
                return


@contextmanager
def stored(state_dir: Path) -> Iterator[Stored]:
    """The state directory's journal. Raises `Failed` if it is out of reach, never for damage."""
    with _explained(state_dir / FILE), reading(state_dir) as journal:
        yield journal


@contextmanager
def stored_in(path: Path) -> Iterator[Stored]:
    """A journal in one file, such as a backup."""
    with _explained(path), ExitStack() as stack:
        yield Stored([path], stack)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise Failed(
            f"{path} may not be read. For the service's games, run `sudo adduser $USER bombctl` "
            "and log in again, or use `sg bombctl -c 'bombctl log'` until then"
        ) from None
    except DISK_FAULTS as error:
        cause = getattr(error, "strerror", None) or error
        raise Failed(tr("{path} cannot be read: {cause}", path=path, cause=cause)) from None
