"""Backups. A backup is a journal in one file, so it is checked and upgraded as a journal is."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bombctl.core.errors import BadInput, Failed
from bombctl.core.text import counted
from bombctl.games.registry import is_play
from bombctl.languages import all_of, tr
from bombctl.store import lock, swap
from bombctl.store.database import FILE, SPARE, Database, Game
from bombctl.store.loss import OWN_NOTES
from bombctl.store.reading import Stored, reading, stored, stored_in
from bombctl.store.sqlite_file import DISK_FAULTS, MAGIC

_STOP_THE_PROP = (
    "nothing was restored. Stop the prop first. For the service, run "
    "`sudo systemctl stop bombctl`, restore, and then `sudo systemctl start bombctl`"
)
_RECOVER = ". If it is a damaged backup, the `sqlite3` program's `.recover` may find games in it"


class Contents(NamedTuple):
    games: int  # that have been played
    names: int
    losses: list[str]

    def __str__(self) -> str:
        return f"{counted(self.games, 'game')} and {counted(self.names, 'name')}"


def make(state_dir: Path, in_place_of: Path | None = None) -> tuple[bytes, Contents]:
    """A backup of all that is whole, at one moment. A daemon may be running.

    Raises `BadInput` if it may not be written `in_place_of` that file.
    """
    with stored(state_dir) as journal, TemporaryDirectory() as folder:
        if in_place_of:
            _check_replaceable(in_place_of, journal, state_dir)
        path = Path(folder, FILE)
        try:
            with closing(Database.create(path, swap.new_head(1))) as database:
                contents = _copy(journal, database)
        except sqlite3.Error as error:
            raise Failed(
                tr(
                    "the backup cannot be made in {folder}: {cause}",
                    folder=path.parent.parent,
                    cause=error,
                )
            ) from None
        return path.read_bytes(), contents


def content(state_dir: Path) -> bytes:
    return make(state_dir)[0]


def _check_replaceable(target: Path, journal: Stored, state_dir: Path) -> None:
    """Only a backup may be replaced, and only one of which nothing would be lost."""
    folder = target.parent
    if target.name.startswith(FILE) and (folder == state_dir.resolve() or lock.was_held(folder)):
        raise BadInput(f"{target} is a name that the journal uses: choose another")
    if not os.path.lexists(target) or (target.is_file() and target.stat().st_size == 0):
        return
    header = _header(target) if target.is_file() else b""
    if not header.startswith(MAGIC):
        raise BadInput(f"{target} exists and is not a backup: choose another name")
    if header[18:19] == b"\2":  # it has a write-ahead log, which a backup never does
        raise BadInput(f"{target} is a live database, and not a backup: choose another name")
    lacking = None
    with suppress(Failed), stored_in(target) as old:
        old.check()
        lacking = None if old.damaged else _lacking(old, journal)
    if lacking is None:
        raise BadInput(f"{target} is not a backup that can be read whole: choose another name")
    if lacking:
        raise BadInput(
            f"{target} holds {all_of(lacking)} that the new backup would lack, so it is left "
            "as it is: choose another name, or delete it first"
        )


def _lacking(old: Stored, new: Stored) -> list[str]:
    """What `old` holds and `new` does not. A game may have gone on since."""
    listed, games = set(new.game_keys()), 0
    for key in old.game_keys():
        if (then := old.game(key)) and _is_played(then):
            now = new.game(key) if key in listed else None
            games += not now or now.rows[: len(then.rows)] != then.rows
    notes = [key for key in old.notes().keys() - new.notes() if not key.startswith(OWN_NOTES)]
    counts = {
        "game": games,
        "name": len(old.names().keys() - new.names()),
        "saved choice": len(notes),
    }
    return [counted(count, thing) for thing, count in counts.items() if count]


def restore(backup: Path, state_dir: Path, salvage: bool) -> tuple[Contents, Path | None]:
    """Replace the journal. Returns what it now holds, and where the old one is kept, if any."""
    sqlite = _header(backup).startswith(MAGIC)
    with stored_in(backup) as journal:
        journal.check()
        if not (any(map(journal.game, journal.game_keys())) or journal.names()):
            why = "holds no games" if sqlite else "is not a backup"
            hint = _RECOVER if sqlite and journal.damaged else ""
            raise BadInput(
                f"{backup} {why}: name a file that `bombctl backup` or the page made{hint}"
            )
        if journal.damaged and not salvage:
            cost = " ".join(journal.losses()) or "All its games can still be read."
            raise BadInput(
                f"{backup} is damaged, so nothing was restored. {cost} "
                "Use another backup, or add --salvage to restore what is left"
            )
        with lock.holding(state_dir, _STOP_THE_PROP):
            try:
                return _replace(state_dir, journal)
            except (OSError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                fix = "use sudo" if isinstance(error, PermissionError) else "make room there"
                raise Failed(f"{state_dir} cannot be written ({cause}): {fix}") from None


def _replace(state_dir: Path, journal: Stored) -> tuple[Contents, Path | None]:
    """Of the old journal, one sound copy is kept. With none, both are."""
    swap.finish(state_dir)
    paths, counter, needless = [state_dir / FILE, state_dir / SPARE], 0, list[Path]()
    with suppress(*DISK_FAULTS), reading(state_dir) as old:
        old.check()
        counter = old.head.counter
        sound = old.sound_copies()
        needless = [path for path in paths if sound and path != sound[0]]
    with swap.successor(state_dir, "replaced", swap.new_head(counter + 1)) as database:
        contents = _copy(journal, database)
    return contents, next(iter(swap.finish(state_dir, needless).values()), None)


def _header(path: Path) -> bytes:
    """Raises `BadInput` unless it is a file that may be read."""
    try:
        if os.path.lexists(path) and not path.is_file():
            raise BadInput(f"{path} is not a file: name a backup")
        with path.open("rb") as file:
            return file.read(100)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}: name a backup that you may read") from None


def _copy(journal: Stored, into: Database) -> Contents:
    journal.copy_games(into)
    labels = {"names": journal.names(), "notes": journal.loss().added_to(journal.notes())}
    into.append((), labels, into.head().counter)
    played = sum(_is_played(game) for key in journal.game_keys() if (game := journal.game(key)))
    return Contents(played, len(labels["names"]), journal.losses())


def _is_played(game: Game) -> bool:
    return any(is_play(row.entry) for row in game.rows)
