"""A game has a date only if the clock was known to be right when play began."""

import pytest

from bombctl.store import dates, reading
from bombctl.store.journal import Writer


@pytest.fixture
def day(mocker, monkeypatch, tmp_path):
    monkeypatch.setattr(dates, "MODEL", tmp_path / "model")
    monkeypatch.setattr(dates, "SYNCHRONIZED", tmp_path / "synchronized")
    mocker.patch("bombctl.testing.table.Writer", lambda path, today: Writer(path))
    clock = mocker.patch.object(dates, "time")
    clock.strftime.return_value = "2026-12-24"
    return clock.strftime


def date_of_first_game(table):
    with reading.stored(table.state_dir) as journal:
        return journal.game(("boom", 1)).date


def test_the_date_is_that_of_the_first_bang_and_outlives_the_file(day, make_table):
    table = make_table(game={"players": 2})
    day.return_value = "2026-12-25"
    table.play_round(1)
    day.return_value = "2026-12-26"
    table.restart()
    for path in table.state_dir.glob("journal.db*"):
        path.unlink()
    table.play_round(1)
    assert date_of_first_game(table) == "2026-12-25"


@pytest.mark.parametrize(("told", "date"), [(True, "2026-12-24"), (False, None)])
def test_a_pi_must_have_been_told_the_time(day, make_table, told, date):
    dates.MODEL.write_bytes(b"Raspberry Pi Zero 2 W Rev 1.0\0")
    if told:
        dates.SYNCHRONIZED.touch()
    table = make_table(game={"players": 2})
    table.play_round(1)
    dates.SYNCHRONIZED.touch()
    table.restart()
    table.play_round(1)
    assert date_of_first_game(table) == date
