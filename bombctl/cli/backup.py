"""`bombctl backup`."""

import os
from pathlib import Path

import click

from bombctl import files
from bombctl.cli import options
from bombctl.config import paths
from bombctl.core.errors import Failed
from bombctl.core.text import printable
from bombctl.store.backup import make


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@options.places
def backup(file: Path, config: Path | None, state_dir: Path | None) -> None:
    """Copy all games, names and choices into one file.

    The prop may be running. An earlier backup of that name is replaced, if nothing in it would
    be lost.
    """
    state_dir = paths.state_to_read(state_dir, announce=True)
    target = Path(os.path.realpath(file))
    content, contents = make(state_dir, in_place_of=target)
    try:
        files.replace(target, content)
    except OSError as error:
        raise Failed(f"{file}: {error.strerror}: name a place that you can write to") from None
    for sentence in contents.losses:
        click.echo(sentence, err=True)
    click.echo(printable(f"Backed up {contents} to {file}."))
