"""What is erased is gone from the state directory, except from files that are listed."""

import pytest
from stored_games import files_of

from bombctl.core.errors import BadInput, Failed
from bombctl.store import history, swap
from bombctl.store.database import FILE, SPARE


@pytest.fixture
def table(make_table, state_dir, cli, tmp_path):
    """Wilhelmina played before a restore, a repair and a killed restore, and is forgotten."""
    with make_table(state_dir=state_dir) as table:
        table.command("table", players=["Wilhelmina", "Ben"])
        table.play_round(1)
        cli("backup", tmp_path / "games.db", "--state-dir", state_dir)
        killed = files_of(state_dir)
    for name, content in killed.items():
        (state_dir / name).write_bytes(content)
    cli("restore", tmp_path / "games.db", "--state-dir", state_dir)
    whole = (state_dir / SPARE).read_bytes()
    (state_dir / SPARE).write_bytes(bytes(100) + whole[100:])
    for name in (FILE, SPARE):
        (state_dir / f".{name}.draft").write_bytes(whole)
    table = make_table(state_dir=state_dir)
    table.command("forget", name="Wilhelmina")
    return table


def holders(state_dir):
    return {name for name, content in files_of(state_dir).items() if b"Wilhelmina" in content}


def test_only_the_listed_files_hold_a_forgotten_name_until_they_are_erased(table, state_dir):
    listed = swap.set_aside_files(state_dir)
    assert [each[:2] for each in listed] == [
        ("journal.db.damaged-1", "damaged"),
        ("journal.db.replaced-1", "replaced"),
    ]
    assert {name.removesuffix("-wal") for name in holders(state_dir)} == {e.name for e in listed}
    for each in listed:
        swap.erase_set_aside(state_dir, each.name)
    assert (holders(state_dir), list(state_dir.glob("*-1*"))) == (set(), [])
    assert (history.History(state_dir).losses(), len(table.log)) == ([], 1)


@pytest.mark.parametrize(
    "name",
    ["", FILE, SPARE, "daemon.pid", "../games.db", "journal.db.damaged-*", "journal.db.damaged-9"],
)
def test_no_other_file_can_be_erased(table, state_dir, name):
    before = sorted(state_dir.parent.rglob("*"))
    with pytest.raises(BadInput, match="no file of that name"):
        swap.erase_set_aside(state_dir, name)
    assert sorted(state_dir.parent.rglob("*")) == before


def test_a_file_that_cannot_be_erased_is_not_said_to_be(table, state_dir, mocker):
    mocker.patch("pathlib.Path.unlink", side_effect=OSError(30, "Read-only file system"))
    with pytest.raises(Failed, match="Read-only"):
        swap.erase_set_aside(state_dir, "journal.db.damaged-1")


def test_a_directory_that_is_not_there_has_none(state_dir):
    assert swap.set_aside_files(state_dir) == []
