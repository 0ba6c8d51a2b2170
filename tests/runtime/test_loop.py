import time
from itertools import pairwise

import pytest
from listening import READY, lengths, losers, pulses, reach_who, refusal_of

from bombctl.core import timing
from bombctl.core.game import Signal
from bombctl.store.journal import Writer


@pytest.fixture
def stall(mocker):
    """Call it to stall the disk, and call what it returns to let the disk go on."""

    def stalled():
        patch = mocker.patch.object(Writer, "flush")
        return lambda: mocker.stop(patch)

    return stalled


def test_a_round_is_neither_shown_nor_told_before_it_is_on_disk(table, stall):
    table.seat(3)
    reach_who(table)
    table.tap(times=2)
    go_on = stall()
    table.hold()
    table.buzzer.clear_states()
    table.wait(0.5)
    assert (table.cards, lengths(table.buzzer)) == ([0, 0, 0], [])
    go_on()
    table.wait(5)
    assert (table.cards, table.view["saved"]) == ([0, 1, 0], True)
    assert lengths(table.buzzer) == [timing.SHORT_S] * 2 + READY


def test_a_stalled_disk_holds_up_no_bang_and_loses_no_round(table, stall):
    table.seat(3)
    go_on = stall()
    for loser in (1, 3, 3):
        table.play_round(loser)
    assert (table.cards, table.view["saved"], table.log) == ([1, 0, 2], False, [])
    assert lengths(table.buzzer).count(timing.BANG_S) == 3
    go_on()
    table.wait(0)
    assert (table.view["saved"], losers(table.log[0])) == (True, [1, 3, 3])


def test_presses_made_while_the_disk_is_waited_for_are_kept_in_order(table, stall):
    table.hold()
    table.tap(times=2)
    stall()
    table.hold()
    table.tap()
    assert table.phase == "rollcall"
    table.wait(1)
    assert (table.phase, table.cards) == ("fuse", [0, 0])


def test_a_late_tick_is_skipped_and_the_rest_keep_the_beat(table):
    table.tap()
    table.wait(0.1)
    table.buzzer.clear_states()
    table.wait(1.5)
    table.freeze(1.0)  # the process is not scheduled for a while
    table.wait(3)
    gaps = [round(b - a, 3) for (a, _), (b, _) in pairwise(pulses(table.buzzer))]
    assert gaps == [0.6, 0.6, 1.2, 0.6, 0.6, 0.6, 0.6]


def test_a_late_bang_is_played_whole(table):
    table.tap()
    table.freeze(500)
    table.wait(2)
    assert lengths(table.buzzer)[-1] == timing.BANG_S


def test_a_late_number_loses_no_beep(table):
    table.seat(4)
    table.buzzer.clear_states()
    table.freeze(30)
    table.wait(5)
    assert len(lengths(table.buzzer)) == 4 + len(READY)


def test_a_waiting_prop_has_nothing_to_wake_for(table):
    table.seat(3)
    table.wait(5)
    assert table.internals.loop.step() is None


def test_a_jump_of_the_wall_clock_changes_neither_the_fuse_nor_the_order(make_table, mocker):
    table = make_table(game={"players": 2, "rounds": 1, "fuse": [10, 10]})
    table.play_round(1)
    table.command("rematch")
    table.tap()
    table.wait(5)
    hours_ago = time.time() - 9 * 3600
    mocker.patch("time.time", return_value=hours_ago)
    mocker.patch("time.time_ns", return_value=int(hours_ago * 1e9))
    table.wait(4.8)
    assert table.phase == "fuse"
    table.wait(3)
    table.tap(times=2)
    table.hold()
    assert [losers(game) for game in table.log] == [[1], [2]]


def test_an_alarm_waits_for_the_hello_and_never_drowns_a_fuse(table):
    table.internals.inbox.post(Signal.ALARM)
    table.wait(4)
    assert len(lengths(table.buzzer)) == len(READY) + 12
    table.tap()
    table.wait(0.1)
    table.buzzer.clear_states()
    table.internals.inbox.post(Signal.ALARM)
    table.wait(4)
    assert set(lengths(table.buzzer)) == {timing.TICK_S}


def test_a_screen_names_the_loser_once_and_only_when_asked(table):
    table.seat(3)
    assert refusal_of(table, "loser", seat=2).malformed is False
    reach_who(table)
    assert all(refusal_of(table, "loser", seat=seat).malformed for seat in (0, 4, True, "2", None))
    assert refusal_of(table, "dance").malformed
    assert refusal_of(table, "loser", seat=2) is None
    assert refusal_of(table, "loser", seat=3).malformed is False
    assert table.cards == [0, 1, 0]
