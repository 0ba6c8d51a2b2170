from random import Random

import pytest

from bombctl.core.gestures import Button, Gesture

PRESS, TAP, HOLD, RELEASE = Gesture.PRESS, Gesture.TAP, Gesture.HOLD, Gesture.RELEASE
LINGER, WARNING, LONG_HOLD = Gesture.LINGER, Gesture.WARNING, Gesture.LONG_HOLD


def gestures(*edges_ms, until_ms=20_000, down=False):
    """What the button makes of a switch that changes level at each of these times."""
    button = Button(0, down)
    for at in edges_ms:
        down = not down
        button.edge(at / 1000, down)
    return [gesture for _, gesture in button.take(until_ms / 1000)]


def test_a_bouncing_hold_is_one_hold_and_no_tap():
    assert gestures(0, 1, 2, 4, 6, 3000, 3001, 3003) == [PRESS, LINGER, HOLD, WARNING, RELEASE]


@pytest.mark.parametrize(
    ("down_ms", "seen"),
    [(2499, [HOLD]), (3999, [HOLD, WARNING]), (4001, [HOLD, WARNING, LONG_HOLD])],
)
def test_a_hold_is_warned_at_two_and_a_half_seconds_and_long_at_four(down_ms, seen):
    assert gestures(0, down_ms) == [PRESS, LINGER, *seen, RELEASE]


def test_a_quick_tap_does_not_join_a_later_press_into_a_hold():
    assert gestures(0, 30, 5000, until_ms=5100) == [PRESS, TAP, PRESS]


def test_a_spike_at_rest_is_nothing():
    assert gestures(100, 100.2) == []


@pytest.mark.parametrize("gap_at", [700, 1499.9, 2500])
def test_a_hold_goes_on_through_a_gap(gap_at):
    assert gestures(0, gap_at, gap_at + 0.2, 3000) == [PRESS, LINGER, HOLD, WARNING, RELEASE]


def test_a_press_of_15_ms_always_counts_however_it_bounces():
    rng = Random(1)
    for _ in range(300):
        bounce = sorted(rng.uniform(0, 8) for _ in range(2 * rng.randrange(4)))
        assert gestures(0, *bounce, 15) == [PRESS, TAP]


def test_a_train_of_pulses_under_1_ms_never_counts():
    edges = [at for start in range(0, 3000, 2) for at in (start, start + 0.9)]
    assert gestures(*edges) == []


@pytest.mark.parametrize(
    ("up_at", "rest"),
    [(799, [TAP]), (801, [LINGER, TAP]), (1499, [LINGER, TAP]), (1501, [LINGER, HOLD, RELEASE])],
)
def test_a_press_lingers_from_800_ms_and_is_a_hold_from_1500(up_at, rest):
    assert gestures(0, up_at) == [PRESS, *rest]


def test_a_release_still_bouncing_at_the_hold_is_a_tap():
    button = Button(0, False)
    button.edge(0, True)
    button.edge(1.498, False)
    assert button.take(1.5) == [(0, PRESS), (0.8, LINGER)]
    assert button.take(1.51) == [(1.498, TAP)]


def test_a_button_down_at_start_makes_no_tap_or_hold():
    assert gestures(4000, down=True) == [Gesture.FOUND_DOWN, RELEASE]


def test_a_fresh_reading_ends_a_press_whose_release_was_lost():
    button = Button(0, False)
    button.edge(0, True)
    button.reading(0.3, False)
    assert [gesture for _, gesture in button.take(5)] == [PRESS, TAP]


def test_a_spike_whose_second_edge_is_late_is_still_nothing():
    button = Button(0, False)
    button.edge(0, True)
    button.reading(0.004, False)
    assert button.take(5) == []
