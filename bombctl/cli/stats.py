"""`bombctl stats`."""

from pathlib import Path

import click

from bombctl.cli import options
from bombctl.cli.stored import games_with_notes, point_to_other_games
from bombctl.config import paths
from bombctl.core.reports import as_json, cell, csv_text
from bombctl.core.text import aligned, printable
from bombctl.games.registry import DEFAULT, GAMES
from bombctl.store import history, standings
from bombctl.store.standings import Standing, columns

_NOBODY = "Nobody with a name has played yet: use --players Ana,Ben, or the page."


@click.command()
@click.option("--format", "form", type=click.Choice(["table", "csv", "json"]), default="table")
@click.option(
    "--game",
    type=click.Choice(list(GAMES)),
    help="By default a table shows every game, and CSV and JSON show boom.",
)
@options.places
def stats(form: str, game: str | None, config: Path | None, state_dir: Path | None) -> None:
    """Show each named player's wins and cards across games."""
    state_dir = paths.state_to_read(state_dir, announce=True)
    with games_with_notes(state_dir) as journal:
        every_kind = form == "table" and not game
        kinds = history.kinds_played(journal) if every_kind else [game or DEFAULT]
        found = {each: standings.of(journal, each) for each in kinds}
        if form != "table":
            rows = found[kinds[0]]
            text = "".join(as_json(rows)) if form == "json" else _csv(rows, kinds[0])
            click.echo(text.encode(), nl=False)
        elif tables := [_table(rows, each) for each, rows in found.items() if rows]:
            click.echo("\n\n".join(tables))
        if not any(found.values()):
            pointed = any(point_to_other_games(journal, each) for each in kinds)
            if form == "table" and not pointed:
                click.echo(_NOBODY, err=True)


def _csv(rows: list[Standing], game: str) -> str:
    keys = columns(game)
    body = ([cell(row["name"]), *(row[key] for key in keys)] for row in rows)
    return csv_text([["name", *keys], *body])


def _table(rows: list[Standing], game: str) -> str:
    keys = columns(game)
    body = ([printable(row["name"]), *(str(row[key]) for key in keys)] for row in rows)
    heading = ["Player", *(key.capitalize() for key in keys)]
    return f"{GAMES[game].title}\n{aligned([heading, *body], left={0})}"
