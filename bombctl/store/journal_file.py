"""The daemon's side of the journal: getting what it holds into both copies, and repairing them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bombctl.core.records import Joined, Past, Record
from bombctl.games.registry import GAMES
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
        self.untidy = True  # whether `tidy` has work to do
        self._held = Held()
        self._last_read = Held()  # what `carry_on` goes on from
        self._identities: set[str] | None = None  # those of our journal; None until one is read
        self._unreadable: set[GameKey] = set()

        self._copies: dict[Path, tuple[Database, int]] = {}  # the sound ones, with their inodes
        self._faults: dict[Path, str] = {}  # what is wrong with the others
        self._counter = 0  # that of the latest write
        self._counter_in_both = 0  # that of the latest write that both copies took
        self.suspect = False  # `look_over` has found damage, which `save` will repair
        self._just_repaired = False  # and both copies have taken no write since

    @property
    def has_unsaved(self) -> bool:
        return bool(self._held.unsaved_games or self._held.unsaved_tables)

    def read(self) -> Past:
        """The recent games, from whichever copy has them. `carry_on` then goes on from them."""
        with reading(self.path.parent) as journal:
            self._last_read = Held(journal)
        return self._last_read.past()

    def carry_on(self) -> None:
        self._held, self._last_read, self.found = self._last_read, Held(), None
        head = self._held.head
        self._identities = {head.identity} if head.identity or head.games else set()
        self._counter = self._counter_in_both = head.counter
        self.revision, self._just_repaired = str(head.revision), False

    def add(self, records: Sequence[Record]) -> None:
        for record in records:
            if not isinstance(record, Joined):
                self._held.add(record, self._today)
            elif self.found:
                played = self._held
                self.carry_on()
                if record.shifts:
                    self._held.add_all_of(played, record.shifts)

    def shifts_past(self, past: Past) -> dict[str, int]:
        """What `Joined` should say to keep each kind of game that has been played."""
        played = {kind for (kind, _), game in self._held.games.items() if game and game.is_played}
        return {kind: past.last_ids.get(kind, 0) for kind in played}

    def save(self, in_one_copy: Callable[[], None]) -> None:
        """Write to each sound copy, and then make both afresh if either is not sound.

        If the disk holds a journal that play did not begin from, this sets `found` instead.
        It raises one of DISK_FAULTS, and then forgets nothing.
        """
        if not self._copies or any(_inode(p) != n for p, (_, n) in self._copies.items()):
            self._connect()
        if self.found:
            return
        if self._held.untried:
            self._counter, self._held.untried = self._counter + 1, False
        for _ in self._on_each_copy(self._write):
            in_one_copy()
        if self.suspect or len(self._copies) < 2:
            self._rebuild()
        elif self.has_unsaved:
            self._just_repaired, self.untidy = False, True
        self._held.saved()
        self._counter_in_both = self._counter

    def _connect(self) -> None:
        """Open for writing each copy that is sound and up to date."""
        self.close()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        swap.finish(self.path.parent)
        with reading(self.path.parent) as journal:
            if not self._is_ours(journal):
                self._last_read = Held(journal)
                self.found = self._last_read.past()
                return
            journal.loss()  # this reads all labels now, because a write would hide their loss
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
            labels = {table: held.labels[table] for table in held.unsaved_tables}
            database.append(games, labels, self._counter)
        self.revision = str(database.head().revision)

    def _rebuild(self) -> None:
        """Make both copies from all that is whole. This creates, upgrades and repairs a journal."""
        state_dir, held = self.path.parent, self._held
        swap.check_room(state_dir)  # first, because a failed try is repeated and reads everything
        self.close()
        with reading(state_dir) as journal:
            journal.check()
            # Whether a copy is behind was judged at the start, before the other was written to.
            faults = {p: fault for p, fault in journal.faults.items() if fault != BEHIND}
            faults |= self._faults
            deleted = self._counter_in_both > 0 and not (journal.heads or journal.damaged)
            if deleted:
                faults[self.path] = "both copies are missing"
            self._counter += 1
            head = swap.new_head(self._counter)
            # If the swap fails, either the old journal or the new one may be in place.
            self._identities = {*(self._identities or ()), head.identity}
            with swap.successor(state_dir, "damaged" if faults else "replaced", head) as new:
                journal.copy_games(new, newer=held.games)
                loss = journal.loss(in_memory=held.labels).plus(Loss(perhaps_more=deleted))
                labels = {**held.labels, "notes": loss.added_to(held.labels["notes"])}
                new.append((), labels, head.counter)
        held.labels, self.revision = labels, str(head.revision)
        self._put_in_place(faults, loss)
        self._counter_in_both, self.untidy = self._counter, True
        self._connect()

    def _put_in_place(self, faults: dict[Path, str], loss: Loss) -> None:
        """Finish the swap, and keep the old copies that were damaged."""
        # A card that damages each new file must not be filled with them.
        to_keep = faults if loss != Loss() or not self._just_repaired else {}
        for path in to_keep:
            if not path.exists():
                path.touch()  # so that `doctor` and the page can tell of it
        self._faults, self.suspect, self._just_repaired = {}, False, bool(faults)
        kept = swap.finish(self.path.parent, keep=to_keep)
        for path, fault in faults.items():
            where = f", and the old file is kept as {kept[path].name}" if path in kept else ""
            cost = " ".join(loss.sentences()) or "Nothing was lost."
            log.warning("%s was damaged (%s). It is repaired%s. %s", path, fault, where, cost)

    def look_over(self) -> None:
        """Check the whole of both copies."""
        with suppress(*DISK_FAULTS), reading(self.path.parent) as journal:
            journal.check()
            self.suspect |= journal.damaged

    def tidy(self, wanted: Callable[[], bool] = lambda: False) -> bool:
        """Empty the write-ahead logs, and count some games for the standings.

        It stops early if the thread is `wanted`. Returns whether it gave `save` work to do.
        """
        scrubbed = self.scrub()
        next(self._on_each_copy(lambda database: self._count(database, wanted)), None)
        self.untidy = self.has_unsaved or not scrubbed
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
            if wanted():
                return

    def scrub_spare(self) -> None:
        """Move the latest write out of the spare's log, so that losing both logs costs nothing."""
        if spare := self._copies.get(self.path.with_name(SPARE)):
            with suppress(*DISK_FAULTS):  # `tidy` will meet the same
                spare[0].scrub()

    def scrub(self) -> bool:
        """Empty both write-ahead logs. False if a reader is still using one."""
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
