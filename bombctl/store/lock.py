"""The lock that keeps a second daemon out of a state directory."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bombctl import files
from bombctl.core.errors import Failed

_PID_FILE = "daemon.pid"
_START_ELSEWHERE = "stop that one, or give this one its own --state-dir"


@contextmanager
def holding(state_dir: Path, fix: str = _START_ELSEWHERE) -> Iterator[None]:
    """Hold the lock, or raise Failed. It is on the directory, so a full disk is no obstacle."""
    try:
        state_dir.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(state_dir, os.O_RDONLY)
    except OSError:
        yield  # nothing can be stored there, as the journal will say
        return
    try:
        _lock(descriptor, state_dir, fix)
        yield
    finally:
        os.close(descriptor)


def was_held(folder: Path) -> bool:
    """Whether the folder is, or has been, some prop's state directory."""
    return os.path.lexists(folder / _PID_FILE)


def _lock(descriptor: int, state_dir: Path, fix: str) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        holder = f"another bombctl{_holder(state_dir)}"
        raise Failed(f"{state_dir} is in use by {holder}: {fix}") from None
    except OSError:
        return  # a file system without locks
    with suppress(OSError), (state_dir / _PID_FILE).open("w") as file:
        files.give_to_owner_of(state_dir, file.fileno(), group_mode=0o660)
        file.write(f"{os.getpid()}\n")


def _holder(state_dir: Path) -> str:
    try:
        return f" (process {int((state_dir / _PID_FILE).read_text())})"
    except (OSError, ValueError):
        return ""
