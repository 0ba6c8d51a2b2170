"""Quick taps on the page's real clock, and second taps that are too slow for any wait."""

import pytest
from browsing import LAPTOP, PHONE, SMALL, Finger, centre, check, holds
from playwright.sync_api import expect
from tock_pages import button, card, in_view, out_of_reach, until, viewer_of
from tock_table import store_game

NAMES = ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"]
GAP_MS = 400
WAIT_MS = 500

# Notes when a control appears. For each tap on it, notes how long after that it was pressed,
# whether it got through, and whether the control then showed that it was ignored.
WATCH = """(words) => {
  const find = () => [...document.querySelectorAll("main button")]
    .find((each) => (each.ariaLabel ?? each.textContent).includes(words));
  let appeared;
  new MutationObserver(() => (appeared ??= find() && performance.now()))
    .observe(document.body, { subtree: true, childList: true, characterData: true });
  window.taps = [];
  addEventListener("pointerdown", () => {
    taps.push({ after: performance.now() - appeared, taken: false });
  }, true);
  addEventListener("click", () => (taps.at(-1).taken = true));
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, options) {
    if (options.id === "ignored") taps.at(-1).shown = this === find();
    return animate.call(this, frames, options);
  };
}"""
FINAL_UNDER = "([x, y]) => document.elementFromPoint(x, y).closest('[data-final]')?.textContent"


@pytest.fixture
def phone(open_page):
    def opened(prop, size=SMALL, **options):
        script = "localStorage.setItem('seat', 'one');"
        page = open_page(prop, size, script=script, has_touch=True, **options)
        page.wait_for_selector("nav")
        return page

    return opened


@pytest.fixture
def tock(posed, state_dir):
    def pose(pieces, hands):
        others = [f"phone {seat}" for seat in range(2, hands.count("|") + 2)]
        store_game(state_dir, pieces, hands, [viewer_of("one"), *others])
        return posed()

    return pose


def ask_who_lost(prop):
    prop.do("light")
    prop.table.wait_for_bang()
    prop.table.wait(3)


def keep_tapping(page, words, make_it_appear):
    """Every tap within the wait is ignored and says so, and the first one after it counts."""
    page.evaluate(WATCH, words)
    make_it_appear()
    spot = centre(button(page, words).last)
    while not any(tap["taken"] for tap in page.evaluate("taps")):
        assert len(page.evaluate("taps")) < 3, "the guard does not end"
        page.touchscreen.tap(*spot)
        page.wait_for_timeout(GAP_MS)
    *ignored, taken = page.evaluate("taps")
    assert all(tap["after"] < WAIT_MS + 50 and tap["shown"] for tap in ignored)
    assert taken["after"] > WAIT_MS - 50


def test_someone_who_keeps_tapping_a_name_or_light_gets_through_on_time(posed, phone):
    prop = posed(players=NAMES[:3])
    page = phone(prop, PHONE, real_clock=True)
    keep_tapping(page, "Ben", lambda: ask_who_lost(prop))
    until(prop, lambda: prop.table.view["loser"] == 2)
    page.reload()
    expect(button(page, "Next card")).to_be_visible()
    keep_tapping(page, "Light the fuse", lambda: prop.do("next"))
    until(prop, lambda: prop.table.phase == "fuse")


def test_someone_who_keeps_tapping_takes_a_step_back_on_time(tock, phone):
    prop = tock("2|20", "7|3")
    page, me = phone(prop, PHONE, real_clock=True), prop.table.phone(viewer_of("one"))
    card(page, "7").press("Enter")
    steps = me.view["you"]["seven"]["next"][0]["steps"]
    keep_tapping(page, "Take a step back", lambda: me.command("seven", steps=steps))
    until(prop, lambda: len(me.view["you"]["seven"]["steps"]) == len(steps) - 1)


@pytest.mark.parametrize("size", [SMALL, LAPTOP], ids=["small", "laptop"])
def test_every_tap_counts_on_past_players_and_on_add_a_seat(posed, phone, size):
    prop = posed(players=NAMES[2:6], rounds=1)
    prop.play(1)
    prop.do("table", players=NAMES[:2])
    page = phone(prop, size, real_clock=True)
    for name in ("Table", "New game"):
        button(page, name).press("Enter")
    expect(button(page, "Flo")).to_be_visible()
    add = button(page, "Add a seat")
    add.scroll_into_view_if_needed()
    page.wait_for_timeout(WAIT_MS + 100)
    for spot in [*(centre(button(page, name)) for name in NAMES[2:6]), *[centre(add)] * 6]:
        page.touchscreen.tap(*spot)
        page.wait_for_timeout(GAP_MS / 2)
    seats = page.get_by_role("textbox").evaluate_all("(all) => all.map((it) => it.value)")
    assert seats == NAMES[:6] + [""] * 6
    check(page, f"new-game-full-{size['width']}")


@pytest.mark.parametrize("size", [SMALL, LAPTOP], ids=["small", "laptop"])
@pytest.mark.parametrize("read", [False, True], ids=["at once", "as the reading comes"])
def test_save_counts_just_after_typing(posed, phone, size, read):
    prop = posed(players=2)
    page = phone(prop, size, real_clock=True)
    for name in ("Table", "Your own cards"):
        button(page, name).press("Enter")
    page.get_by_label("Name of the deck").fill("Pets")
    page.wait_for_timeout(WAIT_MS + 100)
    spot = centre(button(page, "Save and play"))
    page.get_by_label("Cards, one on each line").fill("big cats\nsmall dogs")
    if read:
        page.wait_for_selector(".own-cards")
    page.touchscreen.tap(*spot)
    until(prop, lambda: prop.table.view["settings"]["deck"] == "Pets")


def spots_on(control):
    """Its middle, and a spot near each of two corners."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    shares = (0.5, 0.15, 0.85)
    return [(box["x"] + box["width"] * it, box["y"] + box["height"] * it) for it in shares]


@pytest.mark.parametrize("size", [SMALL, PHONE], ids=["small", "phone"])
@pytest.mark.parametrize("seats", [3, 5, 7, 12])
def test_light_never_appears_under_the_finger(posed, phone, size, seats):
    prop = posed(players=NAMES[:seats])
    page = phone(prop, size, reduced_motion="reduce")
    light = button(page, "Light the fuse")
    for name in ("Nobody", "Next card"):
        for index in range(3):
            ask_who_lost(prop)
            if name == "Next card":
                prop.do("loser", seat=1)
            spot = spots_on(button(page, name))[index]
            page.touchscreen.tap(*spot)
            until(prop, light.is_visible)
            assert not holds(light, spot), (name, spot)
            assert not holds(button(page, "Skip"), spot), (name, spot)
            expect(page.locator(".dealt")).to_be_in_viewport(ratio=0.99)
            assert centre(light)[1] < page.locator("nav").bounding_box()["y"]


@pytest.mark.parametrize(
    ("name", "choice"), [("Joker", ".rank"), ("Ace", ".move"), ("Jack", ".move")]
)
def test_no_move_of_tock_appears_under_the_finger(tock, phone, name, choice):
    prop = tock("2 9 13|20 27", "JOKER A J|3")
    page = phone(prop, reduced_motion="reduce")
    finger, choices = Finger(page), page.locator(f".tock-actions {choice}:not([data-final])")
    card(page, name).press("Enter")
    for index in range(count := choices.count()):
        spot = centre(choices.nth(index))
        finger.wait(1)
        page.touchscreen.tap(*spot)
        expect(page.locator(".tock-hint")).to_contain_text("Touch")
        assert page.evaluate(FINAL_UNDER, spot) is None
        check(page, f"tock-clear-{name}-{index}", axe=False)
        assert out_of_reach(page) == []
        finger.wait(0.65)
        page.touchscreen.tap(*spot)
        assert "play" not in finger.commands
        for each in ("Jack" if name == "Ace" else "Ace", name):
            card(page, each).press("Enter")
    assert count > 1


def test_the_last_step_of_a_seven_does_not_bring_play_under_the_finger(tock, phone):
    prop = tock("2|20", "7|3")
    page = phone(prop, reduced_motion="reduce")
    card(page, "7").click()
    button(page, "Piece 1", exact=True).click()
    spot = centre(page.locator(".tock-actions .count").last)
    page.touchscreen.tap(*spot)
    until(prop, button(page, "Play the 7").is_visible)
    assert not holds(button(page, "Play the 7"), spot)
    in_view(page, "7-clear")


def test_an_erasing_button_does_not_appear_under_the_finger(posed, phone):
    prop = posed(players=NAMES[:2])
    prop.play(1)
    page = phone(prop, {"width": 600, "height": 500}, reduced_motion="reduce")
    button(page, "History").click()
    opener, erase = button(page, "Delete game 1"), button(page, "Delete for good")
    opener.press("Enter")
    usual = centre(erase)
    button(page, "Cancel").press("Enter")
    there = f"position: fixed; left: {usual[0] - 22}px; top: {usual[1] - 22}px"
    opener.evaluate("(it, style) => (it.style.cssText = style)", there)
    opener.tap()
    expect(erase).to_be_in_viewport(ratio=1)
    assert not holds(erase, usual)
