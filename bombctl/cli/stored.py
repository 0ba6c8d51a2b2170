"""What `log` and `stats` share: opening the stored games, and the notes that follow them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bombctl.core.text import printable
from bombctl.games.registry import GAMES
from bombctl.store import history
from bombctl.store.reading import Stored


@contextmanager
def games_with_notes(state_dir: Path) -> Iterator[Stored]:
    """The journal. Once it has been read, standard error is told of any damage."""
    with history.opened(state_dir) as journal:
        yield journal
        for note in history.damage_notes(journal, state_dir):
            click.echo(printable(note), err=True)


def point_to_other_games(journal: Stored, game: str) -> bool:
    """If only other kinds of game have been played, say how to see them."""
    played = history.kinds_played(journal)
    if game in played or not played:
        return False
    ways = (f"For {GAMES[other].title}, use --game {other}." for other in played)
    click.echo(f"No {GAMES[game].title} has been played yet. {' '.join(ways)}", err=True)
    return True
