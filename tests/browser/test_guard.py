"""Which touches the page ignores, and which it must not."""

import pytest
from browsing import Finger
from playwright.sync_api import expect
from serving_prop import eventually


@pytest.fixture
def prop(posed):
    return posed(players=["Ana", "Ben", "Cy"])


@pytest.fixture
def finger(prop, open_page):
    page = open_page(prop, has_touch=True, reduced_motion="reduce")
    expect(page.get_by_role("navigation")).to_be_visible()
    return Finger(page)


def test_a_button_that_another_phone_has_just_changed_waits_a_moment(prop, finger):
    prop.do("light")
    expect(finger.button("Pause")).to_be_visible()
    finger.wait(5)
    prop.do("pause")
    finger.tap("Resume", after_s=0.4)
    assert finger.commands == []
    finger.tap("Resume", after_s=0.6)
    assert finger.commands == ["resume"]


def test_an_ignored_tap_shows_and_does_not_make_the_wait_longer(prop, finger):
    finger.page.evaluate("""() => {
      window.rings = 0;
      Element.prototype.animate = (_, { id }) => (rings += id === "ignored");
    }""")
    prop.do("light")
    for after_s, commands in ((0.2, []), (0.2, []), (0.2, ["pause"])):
        finger.tap("Pause", after_s)
        assert finger.commands == commands
    assert finger.page.evaluate("rings") == 2


def test_a_button_that_has_just_moved_under_the_finger_waits_a_moment(prop, finger):
    finger.tap("Table")
    finger.wait(5)
    prop.do("join", name="Dev")
    expect(finger.button("Rename Dev")).to_be_visible()
    finger.tap("New game", after_s=0.1)
    expect(finger.page.get_by_role("dialog")).to_have_count(0)
    finger.tap("Rename Ana", after_s=0.1)  # which has not moved
    expect(finger.page.get_by_role("dialog")).to_be_visible()


def test_a_button_that_changes_while_it_is_held_does_nothing(prop, finger):
    prop.do("light")
    finger.page.get_by_role("button", name="Tick").hover(force=True)
    finger.wait(5)
    finger.page.mouse.down()
    prop.do("pause")
    expect(finger.button("Resume")).to_be_visible()
    finger.wait(5)
    finger.page.mouse.up()
    assert finger.commands == []


def test_a_slider_that_has_just_appeared_stays_where_it_is(finger):
    finger.tap("More")
    slider = finger.page.get_by_role("slider")
    for after_s, value in ((0.1, "80"), (1, "50")):
        finger.wait(after_s)
        slider.tap()
        expect(slider).to_have_value(value)


def test_a_stepper_counts_every_quick_tap(prop, finger):
    finger.tap("Table")
    for after_s in (1, 0.1, 0.1):
        finger.tap("Rounds: more", after_s)
    eventually(lambda: prop.table.wait(0) or prop.table.view["settings"]["rounds"] == 16)


def test_keys_are_never_ignored(prop, finger):
    prop.do("light")
    finger.button("Pause").press("Enter")
    assert finger.commands == ["pause"]


def test_a_sheet_about_somebody_who_has_gone_says_so_and_cannot_act(prop, finger):
    finger.tap("Table")
    finger.tap("Ben leaves")
    sheet = finger.page.get_by_role("dialog")
    prop.do("name", seat=1, name="Anna")
    expect(finger.page.get_by_text("Anna", exact=True)).to_be_visible()
    expect(sheet).to_contain_text("Is Ben leaving?")
    prop.do("table", players=["Cy", "Ana", "Ben"])
    expect(sheet.get_by_role("heading")).to_have_text("Things have changed")
    expect(sheet.get_by_role("button")).to_have_count(2)
    finger.tap("OK")
    expect(sheet).to_have_count(0)
    assert finger.commands == []
