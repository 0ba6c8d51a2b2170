"""What is erased "for good" is gone, or the owner is told where it still is."""

import pytest
from browsing import SMALL, SPILLS, Finger, centre, check, holds, settle
from playwright.sync_api import expect

from bombctl.store.database import FILE

DAMAGED, REPLACED = f"{FILE}.damaged-1", f"{FILE}.replaced-1"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.click()


@pytest.fixture
def repaired(make_table, state_dir, prop):
    """A prop that has repaired a copy as it started, and has an older journal set aside too."""
    with make_table(state_dir=state_dir) as table:
        table.command("table", players=["Ana", "Zoë"])
        table.command("save_deck", name="Pets", kind="themes", cards=["Cats", "Dogs"])
        table.play_round(2)
    whole = (state_dir / FILE).read_bytes()
    (state_dir / REPLACED).write_bytes(whole)
    (state_dir / FILE).write_bytes(bytes(100) + whole[100:])
    return prop(state_dir=state_dir)


def test_history_names_each_old_copy_to_the_owner_and_erases_it_when_asked(repaired, open_page):
    owner, guest = (open_page(repaired, SMALL, key=it) for it in (None, repaired.guests_key))
    for page in (owner, guest):
        press(page, "History")
        expect(page.locator(".losses")).to_contain_text("Nothing was lost")
    check(owner, "repaired")
    expect(owner.locator(".old-copies code")).to_have_text([DAMAGED, REPLACED])
    expect(guest.locator("main")).not_to_contain_text("copies")
    press(owner, f"Erase {DAMAGED}", "Cancel")
    check(owner, "old-copies")
    assert (repaired.state_dir / DAMAGED).exists()
    press(owner, f"Erase {DAMAGED}")
    check(owner, "old-copy-erase")
    press(owner, "Erase for good")
    expect(owner.locator(".old-copies code")).to_have_text([REPLACED])
    expect(owner.locator(".losses")).to_have_count(0)
    assert not (repaired.state_dir / DAMAGED).exists()


def test_each_sheet_that_erases_names_the_old_copies_and_can_erase_them(repaired, open_page):
    page = open_page(repaired, SMALL)
    named = page.locator("dialog .old-copies code")
    for tab, button in (("Table", "Delete Pets"), ("History", "Delete game 1")):
        press(page, tab, button)
        expect(named).to_have_text([DAMAGED, REPLACED])
        check(page, f"old-copies-{tab}")
        assert page.evaluate(SPILLS) == []
        press(page, "Cancel")
    press(page, "Forget Zoë")
    for name, rest in ((DAMAGED, [REPLACED]), (REPLACED, [])):
        page.get_by_role("dialog").get_by_role("button", name=f"Erase {name}").click()
        press(page, "Erase for good")
        expect(named).to_have_text(rest)
    press(page, "Forget for good")
    expect(page.locator(".standings bdi")).to_have_text(["Ana"])
    files = [each for each in repaired.state_dir.iterdir() if each.is_file()]
    assert [each.name for each in files if "Zoë".encode() in each.read_bytes()] == []


def test_erasing_a_copy_does_not_bring_the_sheet_below_under_the_finger(repaired, open_page):
    finger = Finger(page := open_page(repaired, SMALL, has_touch=True))
    finger.tap("History")
    finger.tap("Forget Zoë")
    finger.wait(1)
    page.get_by_role("dialog").get_by_role("button", name=f"Erase {DAMAGED}").tap()
    expect(finger.button("Erase for good")).to_be_visible()
    settle(page)
    spot = centre(finger.button("Erase for good"))
    finger.tap("Erase for good")
    expect(page.locator("dialog .old-copies code")).to_have_text([REPLACED])
    assert not holds(finger.button("Forget for good"), spot)


def test_an_erasure_that_the_prop_refuses_says_why(repaired, open_page):
    page = open_page(repaired, SMALL)
    why = "nothing was erased, because the games cannot be saved just now"
    page.route("**/api/commands", lambda it: it.fulfill(status=409, json={"error": why}))
    for path in (
        ("History", "Forget Zoë", "Forget for good"),
        ("History", "Delete game 1", "Delete for good"),
        ("Table", "Delete Pets", "Delete for good"),
    ):
        press(page, *path)
        expect(page.locator("dialog .error")).to_contain_text(why, ignore_case=True)
        expect(page.locator("dialog .error")).to_be_in_viewport()
        check(page, "not-erased", axe=False)
        press(page, "Close")
