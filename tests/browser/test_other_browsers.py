"""The page in Firefox and WebKit."""

import pytest
from browsing import CARDS
from other_browsers import firefox, webkit
from serving_prop import eventually


@pytest.fixture(params=[firefox, webkit])
def other(request, tmp_path):
    folder = tmp_path / "browser"
    folder.mkdir()
    with request.param(folder) as browser:
        yield browser


def scores(browser, *cards):
    eventually(lambda: browser.run(f"return {CARDS}") == list(cards), f"the scores {cards}")


def test_a_round_is_played_and_the_page_outlives_reloads_and_a_restart(prop, other):
    daemon = prop("--speed", "4", "--fuse", "1-2", "--players", "Ana,Ben")
    other.go(f"{daemon.url}#key={daemon.key}")
    other.press("Light the fuse")
    other.shows("Nobody")
    other.press("Ben")
    scores(other, 0, 1)
    for path in ("", "tv", ""):
        other.go(daemon.url + path)
        scores(other, 0, 1)
        other.reload()
        scores(other, 0, 1)

    daemon.stop()
    other.shows("Reconnecting")
    daemon.start()
    daemon.command("correct", round=1, seat=1)
    scores(other, 1, 0)

    daemon.command("settings", fuse=[3000, 3001])
    other.press("Light the fuse")
    other.press("Pause")
    other.press("Resume", hurried=True)
    other.press("Dispute a word")
    other.shows("Ask the referee")
    assert daemon.view["phase"] == "paused"
    other.press("Close")

    other.press("More")
    other.press("Tock")
    other.press("Play against bots")
    eventually(lambda: other.run("return document.querySelector('.tock-hand button')"), "a hand")
    other.go(daemon.url + "tv")
    eventually(lambda: other.run("return document.querySelectorAll('.piece').length") == 16)
