import re

import pytest

from bombctl.screens.terminal import Terminal


def watched(laptop, live, **game):
    table, toy = laptop(**game)
    written = []
    screen = Terminal(toy, table.internals.inbox, written.append, live)
    table.internals.inbox.watch(screen.show)
    toy.watch(screen.refresh)

    def type_keys(keys, wait_s):
        for key in keys:
            screen.obey(key)
        table.wait(wait_s)

    return table, type_keys, written


def test_the_transcript_tells_a_whole_game(laptop):
    table, type_keys, written = watched(laptop, False, players=["Ana", "Ben"], rounds=1)
    card = table.view["card"].upper()
    type_keys(" ", 5)
    type_keys("  \n", 10)
    story = ["Round 1 of 1", card, "Ana starts", "BOOM!", "Who was", "Ben: 1 card", "Ana wins!"]
    assert re.search(".*".join(story), "".join(written), re.DOTALL)


def test_the_live_line_follows_the_pins_and_never_wraps(laptop, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("NO_COLOR", "1")
    _, type_keys, written = watched(laptop, True, players=["W" * 40, "Ben"])
    type_keys(" ", 1.5)
    lines = [text.removeprefix("\r\x1b[K") for text in written if "\n" not in text]
    assert {"(*))))", "( )   "} <= {line[:6] for line in lines}
    assert max(map(len, lines)) < 40


def test_the_cue_the_hints_and_a_verdict_are_told_once_and_as_text(laptop):
    table, toy = laptop(players=2)
    written = []
    screen = Terminal(toy, table.internals.inbox, written.append, live=False)
    view = table.view
    view["scene"]["card"]["cue"] = "as in curl"
    view["scene"]["asides"] = {
        "hints": {"lead": "You could have said", "text": "occur, curb"},
        "verdict": {"lead": "\x1b[2J is your call", "text": "it is unknown"},
    }
    for saved in (True, False):
        screen.show({**view, "saved": saved})
    told = "".join(written)
    assert [told.count(it) for it in ("as in curl", "occur, curb", "unknown", "\x1b")] == [
        1,
        1,
        1,
        0,
    ]


def test_another_game_is_told_from_the_keys_that_every_view_has(laptop, other_game):
    table, toy = laptop(players=2)
    written = []
    screen = Terminal(toy, table.internals.inbox, written.append, live=False)
    for view in (table.view, other_game, table.view):
        screen.show(view)
    story = ["Round 1 of 13", "Tock is played on", r"\[2\] Ben ", "Take a seat", "Round 1 of 13"]
    assert re.search(".*".join(story), "".join(written), re.DOTALL)


def test_l_is_a_long_hold_that_puts_a_fuse_out(laptop):
    table, type_keys, written = watched(laptop, True, players=2, fuse=[30, 30])
    type_keys(" L", 3)
    assert "Holding the button down, to put it out" in written[-1]
    table.wait(60)
    assert (table.phase, table.log) == ("ready", [])
    assert "light the fuse" in written[-1]


def test_p_pauses_and_resumes(laptop):
    table, type_keys, _ = watched(laptop, True, players=2, fuse=[30, 30])
    type_keys(" ", 1)
    type_keys("p", 60)
    assert table.phase == "paused"
    type_keys("P", 4)
    assert table.phase == "fuse"


def test_n_starts_a_new_game_that_is_undone_as_it_says(laptop):
    table, type_keys, written = watched(laptop, False, players=2)
    table.play_round(2)
    type_keys("n", 1)
    assert table.cards == [0, 0]
    item = int(re.search(r"choose Back, item (\d)", "".join(written))[1])
    type_keys("\n" + " " * item + "\n", 5)
    assert table.cards == [0, 1]


@pytest.mark.parametrize("key", "hH?")
def test_help_has_the_rules_and_the_keys_and_fits_a_narrow_terminal(laptop, monkeypatch, key):
    monkeypatch.setenv("COLUMNS", "50")
    table, type_keys, written = watched(laptop, False, players=2)
    table.wait(1)
    written.clear()
    type_keys(key, 1)
    [told] = written
    assert all(rule in " ".join(told.split()) for rule in table.view["scene"]["rules"])
    assert {"SPACE", "ENTER", "L", "P", "N", "H", "Q"} <= set(re.findall(r"(?m)^  (\w+)", told))
    assert max(map(len, told.splitlines())) < 50


@pytest.mark.parametrize(
    ("before", "wait_s", "key", "answer"),
    [
        ("", 1, "p", "can be paused"),
        ("", 1, "n", "No new game"),
        ("", 1, "2", "not asking for a seat"),
        ("", 1, "x", "H lists the keys"),
        (" ", 1, " ", "A tap does nothing"),
        (" ", 1, "\n", "A hold does nothing"),
        (" ", 5, "9", "Seat 9 is not in this round"),
    ],
)
def test_a_key_that_can_do_nothing_says_so_once(laptop, before, wait_s, key, answer):
    _, type_keys, written = watched(laptop, True, players=2)
    type_keys(before, wait_s)
    type_keys(key * 3, 0.1)
    assert "".join(written).count(answer) == 1


def test_a_fault_is_told_once_with_its_fix(laptop):
    table, _, written = watched(laptop, False, players=2)
    table.button.drive_low()
    table.wait(60)
    assert "".join(written).count("The button is stuck: Free it") == 1
