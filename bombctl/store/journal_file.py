"""The daemon's side of the journal: getting what it holds into both copies, and repairing them."""

import errno
import logging
import os
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bombctl.core.records import (
    Entry,
    GameErased,
    Joined,
    Name,
    NameErased,
    Past,
    Preference,
    Record,
    is_erasure,
)
from bombctl.games.registry import GAMES, is_play
from bombctl.store import dates, swap
from bombctl.store.database import SPARE, Database, GameKey
from bombctl.store.held import Held
from bombctl.store.loss import Loss
from bombctl.store.reading import BEHIND, Stored, reading
from bombctl.store.sqlite_file import DISK_FAULTS, Damaged, require
from bombctl.store.standings import result_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_COUNTED_AT_ONCE = 50  # games


class JournalFile:
    """Every method but `add` may block on the disk. All but `look_over` are for one thread."""

    def __init__(self, path: Path, today: dates.Today = dates.today) -> None:
        self.path, self._today = path, today
        self.revision = ""
        # A journal that play did not begin from. Nothing is written until `Joined` is added.
        self.found: Past | None = None
        self.scrub_due = False  # whether a write-ahead log may still hold something erased
        self.untidy = True  # whether `tidy` has work to do
        self._held, self._found = Held(), Held()
        self._identities: set[str] | None = None  # those of our journal; None until one is read
        self._stored_ids: dict[str, str] = {}  # of players who were enrolled a second time
        self._unreadable: set[GameKey] = set()

        self._copies: dict[Path, tuple[Database, int]] = {}  # the sound ones, with their inodes
        self._faults: dict[Path, str] = {}
        self._counter = self._counter_in_both = 0
        self._changed = False  # since the counter was last raised
        self._suspect = False  # set by `look_over`
        self._just_repaired = False

    @property
    def has_unsaved(self) -> bool:
        return bool(self._held.unsaved_games or self._held.unsaved_labels)

    def read(self) -> Past:
        """The recent games, from whichever copy has them. `carry_on` then goes on from them."""
        with reading(self.path.parent) as journal:
            self._found = Held(journal)
        return self._found.past()

    def carry_on(self) -> None:
        self._held, self._found, self.found = self._found, Held(), None
        head = self._held.head
        self._identities = {head.identity} if head.identity or head.games else set()
        self._counter = self._counter_in_both = head.counter
        self.revision, self._changed = str(head.revision), False

    def add(self, records: Sequence[Record]) -> None:
        for record in records:
            self._changed = True
            self.scrub_due |= is_erasure(record)
            match record:
                case Entry():
                    self._add_row(time.time_ns() // 1_000_000, record, self._today)
                case Name(player, name):
                    self._held.label("names", self._stored_ids.get(player, player), name)
                case NameErased(player):
                    self._held.label("names", self._stored_ids.get(player, player), None)
                case Preference(key, value):
                    self._held.label("notes", key, None if is_erasure(record) else value)
                case GameErased(game, number):
                    self._held.put((game, number), None)
                case Joined(shifts) if self.found:
                    self._join(shifts)

    def _add_row(self, at_ms: int, entry: Entry, date: dates.Today) -> None:
        for player, stored in self._stored_ids.items():  # ids are random, so none is other text
            entry = entry._replace(data=entry.data.replace(player, stored))
        self._held.add_row(at_ms, entry, date)

    def shifts_past(self, past: Past) -> dict[str, int]:
        """What `Joined` should say to keep each kind of game that has been played."""
        played = {row.entry.game for row in self._held.rows() if is_play(row.entry)}
        return {game: past.last_ids.get(game, 0) for game in played}

    def _join(self, shifts: Mapping[str, int]) -> None:
        """Go on from the journal that was found, with the games in memory after its own."""
        ours = self._held
        self.carry_on()
        if not shifts:
            return
        by_name = {name.casefold(): player for player, name in self._held.labels["names"].items()}
        for player, name in ours.labels["names"].items():
            self._stored_ids[player] = by_name.get(name.casefold(), player)
        self.add([Name(*each) for each in ours.labels["names"].items()])
        self.add([Preference(*each) for each in ours.past().notes.items()])
        for _, at_ms, entry in ours.rows():
            if entry.game in shifts and (game := ours.games[entry[:2]]):
                moved = entry._replace(game_id=entry.game_id + shifts[entry.game])
                self._add_row(at_ms, moved, lambda: game.date)
        self._changed = True

    def save(self, in_one_copy: Callable[[], None] = lambda: None) -> None:
        """Write to each sound copy, and then make both afresh if either is not sound.

        If the disk holds a journal that play did not begin from, this sets `found` instead.
        It raises one of DISK_FAULTS, and then forgets nothing.
        """
        if not self._copies or any(_inode(p) != n for p, (_, n) in self._copies.items()):
            self._connect()
        if self.found:
            return
        if self._changed:
            self._counter, self._changed = self._counter + 1, False
        for _ in self._on_each_copy(self._write):
            in_one_copy()
        if self._suspect or len(self._copies) < 2:
            self._rebuild()
        elif self.has_unsaved:
            self._just_repaired, self.untidy = False, True
        self._held.saved()
        self._counter_in_both = self._counter
        self.scrub_due = self.scrub_due and not self._scrub()

    def _connect(self) -> None:
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        swap.finish(self.path.parent)
        with reading(self.path.parent) as journal:
            if not self._is_ours(journal):
                self._found = Held(journal)
                self.found = self._found.past()
                return
            journal.loss()  # reads all labels now, because a write would hide their loss
        self._faults |= journal.faults
        for path, head in journal.heads.items() if journal.head.identity else ():
            try:
                if path not in self._faults and head.counter >= self._counter_in_both:
                    self._copies[path] = Database.for_writing(path), path.stat().st_ino
            except Damaged as damage:
                self._faults[path] = str(damage)

    def _is_ours(self, journal: Stored) -> bool:
        """Whether our numbers fit: it is the journal that play began from, or there is none."""
        if self._identities is None:
            return False
        head = journal.head
        if not head.identity:  # there is none, or it has lost its head
            return bool(self._identities) or not head.games
        return head.identity in self._identities and head.counter <= self._counter

    def _on_each_copy(self, action: Callable[[Database], T]) -> Iterator[T]:
        """A copy that proves to be damaged is closed, and `save` then replaces it."""
        for path, (database, _) in list(self._copies.items()):
            try:
                yield action(database)
            except Damaged as damage:
                self._faults[path] = str(damage)
                self._copies.pop(path)[0].close()

    def _write(self, database: Database) -> None:
        held, head = self._held, database.head()
        require(head.counter >= self._counter_in_both, BEHIND)
        if head.counter < self._counter:
            games = [(key, held.games[key]) for key in sorted(held.unsaved_games)]
            database.append(games, held.labels if held.unsaved_labels else None, self._counter)
        self.revision = str(database.head().revision)

    def _rebuild(self) -> None:
        """Make both copies from all that is whole. This creates, upgrades and repairs a journal."""
        state_dir, held = self.path.parent, self._held
        paths = [self.path, self.path.with_name(SPARE)]
        size = max((path.stat().st_size for path in paths if path.exists()), default=0)
        # These are asked first, because a failed try is repeated and reads the whole journal.
        if not os.access(state_dir, os.W_OK):
            raise OSError(errno.EACCES, "its folder cannot be written")
        if shutil.disk_usage(state_dir).free < 2 * size:
            raise OSError(errno.ENOSPC, "there is no room to write its two copies afresh")
        self.close()
        with reading(state_dir) as journal:
            journal.check()
            # Whether a copy is behind was judged at the start, before the other was written to.
            faults = {p: fault for p, fault in journal.faults.items() if fault != BEHIND}
            faults |= self._faults
            if self._counter_in_both and not journal.exists:
                faults[self.path] = "both copies are missing"
                held.loss = held.loss.plus(Loss(perhaps_more=True))
            self._counter += 1
            head = swap.new_head(self._counter)
            self._identities = {*(self._identities or ()), head.identity}
            with swap.successor(state_dir, "damaged" if faults else "replaced", head) as new:
                journal.copy_games(new, held.games)
                loss = held.loss.plus(journal.loss(held.games, held.labels))
                labels = {**held.labels, "notes": loss.added_to(held.labels["notes"])}
                new.append((), labels, head.counter)
        held.labels, held.loss, self.revision = labels, Loss(), str(head.revision)
        self._put_in_place(paths, faults, loss)
        self._counter_in_both, self.untidy = self._counter, True
        self._connect()

    def _put_in_place(self, paths: list[Path], faults: dict[Path, str], loss: Loss) -> None:
        # A card that damages each new file must not be filled with them.
        to_keep = faults if loss != Loss() or not self._just_repaired else {}
        for path in to_keep:
            if not path.exists():
                path.touch()  # so that `doctor` and the page can tell of it
        self._faults, self._suspect, self._just_repaired = {}, False, bool(faults)
        kept = swap.finish(self.path.parent, needless={*paths} - {*to_keep})
        for path, fault in faults.items():
            where = f", and the old file is kept as {kept[path].name}" if path in kept else ""
            cost = " ".join(loss.sentences()) or "Nothing was lost."
            log.warning("%s was damaged (%s). It is repaired%s. %s", path, fault, where, cost)

    def look_over(self) -> bool:
        """Check the whole of both copies. Returns whether that gave `save` work to do."""
        with suppress(*DISK_FAULTS), reading(self.path.parent) as journal:
            journal.check()
            self._suspect |= journal.damaged
        return self._suspect

    def tidy(self, wanted: Callable[[], bool] = lambda: False) -> bool:
        """Count some games for the standings, or else empty the write-ahead logs.

        It stops early if the thread is `wanted`. Returns whether it gave `save` work to do.
        """
        next(self._on_each_copy(lambda database: self._count(database, wanted)), None)
        self.untidy = self.has_unsaved or not self._scrub()
        return self.has_unsaved or len(self._copies) < 2

    def _count(self, database: Database, wanted: Callable[[], bool]) -> None:
        keys = [(kind, number) for kind in GAMES for number in database.totals(kind)[1]]
        for key in [key for key in keys if key not in self._unreadable][:_COUNTED_AT_ONCE]:
            game = database.game(key)
            try:
                result = result_of(game, is_current=key[1] == self._held.current_id(key[0]))
            except ValueError:
                self._unreadable.add(key)
                continue
            self._held.put(key, game._replace(result=result))
            self._changed = True
            if wanted():
                return

    def scrub_spare(self) -> None:
        """Move the latest write out of the spare's log, so that losing both logs costs nothing."""
        if spare := self._copies.get(self.path.with_name(SPARE)):
            with suppress(*DISK_FAULTS):  # `tidy` will meet the same
                spare[0].scrub()

    def _scrub(self) -> bool:
        return list(self._on_each_copy(Database.scrub)) == [True, True]

    def close(self) -> None:
        for database, _ in self._copies.values():
            database.close()
        self._copies = {}


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
