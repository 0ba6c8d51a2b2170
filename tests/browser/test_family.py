"""Between two rounds on a phone and a TV: the pick, the announcement, and help for a child."""

import re

import pytest
from browsing import SMALL, TV, check, overlap
from playwright.sync_api import expect
from tock_pages import button, until

NAMES = ["Ana", "Ben", "Cy"]


@pytest.fixture
def prop(posed):
    return posed(players=NAMES, rounds=6)


@pytest.fixture
def page(prop, open_page):
    return open_page(prop, SMALL)


@pytest.fixture
def tv(prop, open_page):
    return open_page(prop, TV, "tv")


def bang(prop):
    prop.do("light")
    prop.table.wait_for_bang()


def ask_who_lost(prop):
    bang(prop)
    prop.table.wait(4)


def test_the_buttons_pick_shows_on_the_phone_and_the_tv(prop, page, tv):
    ask_who_lost(prop)
    for pick in [*NAMES, "Nobody: play it again", "Ana"]:
        prop.table.tap()
        expect(page.locator(".who-lost [aria-current]")).to_contain_text([pick])
        shown = re.compile(f"{pick}.*Hold for yes")
        expect(tv.locator(".spotlight.picked")).to_contain_text(shown)
    expect(tv.locator(".scores .pile")).to_have_text(["0"] * 3)
    prop.table.hold()
    expect(tv.locator(".spotlight.named")).to_contain_text("AnaTakes the card")


def test_a_press_during_the_bang_is_told_to_wait(prop, page, tv):
    bang(prop)
    prop.table.wait(1)
    prop.table.tap()
    for name, each in (("small", page), ("tv", tv)):
        expect(each.locator(".blast p")).to_have_text("Let go, and wait")
        check(each, f"{name}-too-early")


def test_the_loser_the_words_and_the_standings_come_before_the_next_card(prop, page, tv):
    page.wait_for_selector("nav")
    ask_who_lost(prop)
    prop.do("loser", seat=1)
    for each, loser in ((page, ".bubble"), (tv, ".spotlight")):
        expect(each.locator(loser)).to_contain_text("Ana")
        expect(each.locator(".hints li")).to_have_text(prop.table.view["hints"])
        expect(each.locator(".scores bdi")).to_have_text(["Ben", "Cy", "Ana"])
        tops = [each.locator(it).bounding_box()["y"] for it in (loser, ".hints", ".scores")]
        assert tops == sorted(tops)
        expect(each.locator(".scores")).to_be_in_viewport(ratio=1)
    expect(button(page, "Light the fuse")).to_have_count(0)
    button(page, "Next card").click()
    until(prop, lambda: prop.table.phase == "ready")
    for each in (page, tv):
        expect(each.locator(".card strong")).to_have_text(prop.table.view["card"])
        expect(each.locator(".dealt")).to_be_in_viewport(ratio=0.99)
    expect(tv.locator(".hints")).to_have_count(0)


@pytest.mark.parametrize(
    ("first", "told"),
    [({"type": "loser", "seat": 3}, "named Cy"), ({"type": "back"}, "nobody lost")],
)
def test_whoever_answers_second_is_told_the_first_answer_calmly(prop, page, first, told):
    ask_who_lost(prop)
    held = []
    page.route("**/api/commands", lambda route: held.append(route))
    button(page, "Ben").click()
    until(prop, lambda: page.evaluate("true") and held)
    prop.do(**first)
    held[0].continue_()
    until(prop, page.locator(".toast p").is_visible)
    expect(page.locator(".toast .note")).to_contain_text(told)
    check(page, "answered-second")


def test_a_shield_is_given_on_the_page_and_shows_everywhere(prop, page, tv):
    button(page, "Shields").click()
    page.get_by_role("group", name="Cy").get_by_role("radio", name="2").check()
    until(prop, lambda: prop.table.view["shields"] == [0, 0, 2])
    check(page, "shields")
    button(page, "OK").click()
    for each in (page, tv):
        expect(each.get_by_role("img", name="2 of 2 shields left")).to_be_visible()
    ask_who_lost(prop)
    prop.do("loser", seat=3)
    for each in (page, tv):
        expect(each.locator(".scores .saved").get_by_role("img", name="1 of 2")).to_be_visible()
        expect(each.locator(".scores .pile")).to_have_text(["0"] * 3)
    button(page, "History").click()
    expect(page.locator(".legend").get_by_role("img", name="1 of 2")).to_be_visible()
    page.locator("article summary").click()
    expect(page.get_by_role("cell", name="Cy Saved by a shield!")).to_be_visible()


def test_skip_junior_and_the_way_back_are_beside_the_card(prop, page):
    first = prop.table.view["card"]
    tabs = page.locator("nav").bounding_box()["y"]
    box = page.get_by_role("group", name="Make it easier").bounding_box()
    assert box["y"] + box["height"] <= tabs
    button(page, "Skip").click()
    until(prop, lambda: prop.table.view["card"] != first)
    for preset, theme in (("Junior", True), ("Classic", False)):
        button(page, "Junior").click()
        button(page.get_by_role("dialog"), preset).click()
        until(prop, page.get_by_role("dialog").is_hidden)
        assert prop.table.view["theme"] == theme
        expect(button(page, "Junior")).to_have_attribute("aria-pressed", str(theme).lower())


def test_a_pause_keeps_the_card_in_view_also_under_a_dispute(prop, page, tv):
    card = prop.table.view["card"]
    prop.do("light")
    prop.table.wait(5)
    button(page, "Dispute a word").click()
    until(prop, lambda: prop.table.phase == "paused")
    expect(page.locator(".in-question b")).to_have_text(card.upper())
    page.get_by_label("The word").fill("xylophones")
    button(page, "Ask the referee").click()
    until(prop, page.locator(".verdict").is_visible)
    for each in (page, tv):
        expect(each.locator(".card strong")).to_have_text(card)
        expect(each.locator(".dealt")).to_be_in_viewport(ratio=0.99)
        assert not overlap(each.locator(".verdict"), each.locator(".dealt"))


def test_the_referees_sheet_offers_the_words_that_it_has_let_stand(prop, page):
    prop.do("light")
    word = prop.table.view["cue"]
    prop.do("judge", word=word)
    until(prop, page.locator(".verdict.valid").is_visible)
    for verdict in ("invalid", "valid"):
        button(page, "Dispute a word").click()
        said = button(page.get_by_role("group", name="Already said this round"), word)
        expect(said).to_have_attribute("aria-pressed", "true")
        check(page, "already-said")
        if verdict == "valid":
            said.click()
        page.get_by_label("The word").fill(word)
        button(page, "Ask the referee").click()
        until(prop, page.locator(f".verdict.{verdict}").is_visible)
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_tv_play_and_history_draw_the_same_chart(prop, page, tv):
    prop.play(1, 2)
    prop.do("leave", seat=3)
    prop.play(1, 2)
    prop.do("rejoin", seat=3)
    prop.play(1, 2)
    lines = "(chart) => [...chart.querySelectorAll('polyline')].map((it) => it.outerHTML)"
    drawn = [each.locator(".chart").evaluate(lines) for each in (page, tv)]
    button(page, "History").click()
    expect(page.get_by_role("heading", name="Cy won")).to_be_visible()
    assert drawn == [page.locator("article .chart").evaluate(lines)] * 2


def test_a_round_of_a_play_off_can_be_corrected(posed, open_page):
    prop = posed(players=[*NAMES, "Dev"], rounds=1)
    prop.play(4)
    prop.do("playoff")
    prop.play(1, 2)
    page = open_page(prop, SMALL)
    button(page, "Correct a round").click()
    check(page, "correct-playoff")
    button(page, "Play-off round 2").click()
    sheet = page.get_by_role("dialog", name="Who lost play-off round 2?")
    expect(sheet.locator("bdi")).to_have_text(["Ben", "Cy"])
    button(sheet, "Cy").click()
    until(prop, lambda: prop.table.view["winners"] == [2])


def test_a_grey_button_says_why(prop, page):
    prop.do("leave", seat=3)
    button(page, "Table").click()
    button(page, "Ana leaves").click(force=True)
    expect(page.locator(".toast .note")).to_have_text("A game needs two players.")
    prop.do("light")
    expect(button(page, "New game")).to_be_disabled()
    button(page, "New game").click(force=True)
    expect(page.locator(".toast .note")).to_have_text("Wait until the round is over.")
    expect(page.get_by_role("dialog")).to_have_count(0)
    check(page, "grey")


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_reconnecting_covers_nothing_on_the_tv_and_stays_in_view(posed, open_page, language):
    prop = posed(players=NAMES, language=language, rounds=1)
    for _ in range(3):
        prop.play(1)
        prop.do("rematch")
    page, tv = open_page(prop, SMALL), open_page(prop, TV, "tv")
    page.locator("nav button").nth(2).click()
    page.locator("article").last.scroll_into_view_if_needed()
    tv.wait_for_selector(".progress")
    prop.close()
    expect(page.locator(".trouble")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") > 200
    for part in (".progress", ".dealt", ".bomb .body"):
        assert not overlap(tv.locator(".trouble"), tv.locator(part))
    check(page, f"{language}-reconnecting")
    check(tv, f"{language}-tv-reconnecting")
