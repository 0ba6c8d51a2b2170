"""A guest is offered only what a guest may do, and the owner's key stays the owner's."""

import pytest
from browsing import SMALL, SPILLS, check
from playwright.sync_api import expect

LOCKED = "The owner has locked the table."
NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('refused'); };"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


def buttons(page, name=None):
    return page.locator("main").get_by_role("button", name=name)


def stored_key(page):
    return page.evaluate("localStorage.getItem('key')")


def look(page, name):
    check(page, name)
    assert page.evaluate(SPILLS) == []


@pytest.fixture
def as_guest(open_page):
    """Opens a guest's page, which must ask for nothing that it is refused."""
    refused = []

    def opened(daemon):
        page = open_page(daemon, SMALL, key=daemon.guests_key)
        page.on("response", lambda it: it.status == 403 and refused.append(it.url))
        return page

    yield opened
    assert refused == []


def test_a_guest_has_no_control_that_is_the_owners(
    prop, open_page, as_guest, make_table, state_dir
):
    with make_table(state_dir=state_dir, game={"rounds": 2}) as table:
        table.command("table", players=["Ana", "Ben"])
        table.command("save_deck", name="Pets", kind="themes", cards=["Cats", "Dogs"])
        table.play_round(2)
    daemon = prop(state_dir=state_dir)
    owner, guest = open_page(daemon, SMALL), as_guest(daemon)
    for tab, shared, owners in (
        ("Table", "Your own cards", ["Change Pets", "Delete Pets"]),
        ("History", "Download as CSV", ["Forget Ana", "Delete game 1", "Download a backup"]),
    ):
        for page, count in ((owner, 1), (guest, 0)):
            press(page, tab)
            expect(buttons(page, shared)).to_be_visible()
            expect(page.locator("main li").first).to_be_visible()
            for name in owners:
                expect(buttons(page, name)).to_have_count(count)
        look(guest, f"guest-{tab}")
    press(guest, "More")
    guest.get_by_text("You are a guest").scroll_into_view_if_needed()
    expect(guest.get_by_role("group", name="The table is")).to_have_count(0)
    look(guest, "guest-More")

    press(guest, "Table", "Rename Ana")
    guest.get_by_label("Name", exact=True).fill("ANA")
    guest.keyboard.press("Enter")
    expect(guest.locator("dialog .note")).to_contain_text("Only the owner")
    guest.get_by_label("Name", exact=True).fill("Anna")
    press(guest, "Save")
    expect(buttons(guest, "Rename Anna")).to_be_visible()


def test_the_lock_changes_a_guests_open_page_at_once(prop, open_page, as_guest):
    daemon = prop("--players", "Ana,Ben")
    owner, guest = open_page(daemon, SMALL), as_guest(daemon)
    press(guest, "Table", "New game")
    press(owner, "More")
    owner.get_by_role("radio", name="Locked").click()
    expect(guest.get_by_text(LOCKED)).to_be_visible()
    expect(guest.locator("nav button")).to_have_text(["Play", "More"])
    expect(guest.locator("main :is(button, input, dialog)")).to_have_count(0)
    look(guest, "locked-Play")
    look(owner, "owner-More")
    owner.get_by_role("radio", name="Open").click()
    expect(buttons(guest, "Light the fuse")).to_be_visible()
    daemon.command("lock", locked=True)
    press(guest, "More")
    expect(guest.get_by_text(LOCKED)).to_be_visible()
    expect(guest.locator("main :is(button, input)")).to_have_count(0)
    look(guest, "locked-More")
    press(owner, "Play")
    expect(buttons(owner, "Light the fuse")).to_be_visible()


def test_at_a_locked_table_a_guest_watches_a_whole_game(posed, as_guest):
    prop = posed(players=["Ana", "Ben"], rounds=1)
    prop.do("lock", locked=True)
    guest = as_guest(prop)
    for name, step in (
        ("fuse", lambda: prop.do("light")),
        ("who", lambda: (prop.table.wait_for_bang(), prop.table.wait(3))),
        ("loser", lambda: prop.do("loser", seat=2)),
        ("over", lambda: prop.do("next")),
    ):
        step()
        expect(guest.locator(".bubble")).to_have_text(prop.table.view["prompt"])
        expect(buttons(guest)).to_have_count(0)
        check(guest, f"locked-{name}")
    expect(guest.locator(".scores .winner")).to_contain_text("Ana")


def test_at_a_locked_table_a_guest_takes_a_seat_of_tock_and_no_other(prop, as_guest):
    daemon = prop()
    daemon.command("game", game="tock")
    daemon.command("table", seats=3)
    daemon.command("sit", headers={"X-Seat": "ana"}, seat=1, name="Ana")
    daemon.command("lock", locked=True)
    guest, late = as_guest(daemon), as_guest(daemon)
    expect(buttons(guest)).to_have_text(["Sit here", "Sit here", "How to play"])
    look(guest, "locked-lobby")
    buttons(guest, "Sit here").first.click()
    press(guest, "Sit down")
    expect(buttons(guest)).to_have_text(["Stand up", "Sit here", "How to play"])
    daemon.command("start")
    expect(guest.locator(".tock-hand")).to_be_visible()
    press(guest, "Table")
    expect(buttons(guest)).to_have_text(["Let a bot play"])
    look(guest, "locked-seats")
    expect(late.get_by_text(LOCKED)).to_be_visible()
    check(late, "locked-onlooker")
    press(late, "Join in")
    expect(buttons(late)).to_have_text(["Sit here"])
    buttons(late).click()
    press(late, "Sit down")
    expect(buttons(late)).to_have_text(["Keep the bot"])
    expect(buttons(guest)).to_have_text(["Let a bot play"])


def test_a_guest_cannot_end_a_game_of_tock_once_it_has_a_turn(posed, as_guest):
    prop = posed()
    prop.do("game", game="tock")
    prop.do("table", bots="random")
    prop.do("start")
    guest = as_guest(prop)
    press(guest, "Table", "New game")
    expect(guest.get_by_role("dialog")).to_contain_text("Give up this game?")
    prop.table.wait_until(lambda: prop.table.view["recent"], 60)
    press(guest, "OK")
    expect(guest.get_by_text("Only the owner can end")).to_be_visible()
    expect(buttons(guest, "New game")).to_have_count(0)


def test_the_owners_key_replaces_a_guests_and_never_the_other_way(posed, open_page):
    prop = posed()
    page = open_page(prop, key=prop.guests_key)
    for path, offered, kept in (
        ("", prop.guests_key, prop.guests_key),
        ("", prop.key, prop.key),
        ("", prop.guests_key, prop.key),
        ("tv", prop.guests_key, prop.key),
    ):
        page.goto(f"{prop.url}{path}#key={offered}")
        expect(page).to_have_url(prop.url + path)
        expect(page.locator(".bubble")).to_be_visible()
        assert stored_key(page) == kept


def test_a_guests_key_replaces_only_an_owners_that_is_known_not_to_work(posed, open_page):
    prop = posed()
    page = open_page(prop)
    expect(page).to_have_url(prop.url)
    page.route("**/api/state", lambda it: it.fulfill(status=503, json={"error": "busy"}), times=1)
    page.goto(f"{prop.url}#key={prop.guests_key}")
    expect(page).to_have_url(prop.url)
    assert stored_key(page) == prop.key
    page.evaluate("localStorage.setItem('key', 'renewedsince')")
    page.goto(f"{prop.url}#key={prop.guests_key}")
    expect(page).to_have_url(prop.url)
    assert stored_key(page) == prop.guests_key


def test_the_tv_never_shows_the_owners_key_even_where_it_cannot_be_stored(posed, open_page):
    prop = posed()
    for_guests = f"/tv#key={prop.guests_key}"
    page = open_page(prop, script=NO_STORAGE)
    press(page, "More")
    expect(page.get_by_role("link", name="Open the TV view")).to_have_attribute("href", for_guests)
    assert prop.key not in page.content()
    tv = open_page(prop, path="tv", script=NO_STORAGE)
    expect(tv).to_have_url(prop.url[:-1] + for_guests)
    assert prop.key not in tv.content()
