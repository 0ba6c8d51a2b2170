"""The invitation on the prop's own network, read back as a phone's camera would."""

from io import BytesIO

import pytest
import zxingcpp
from browsing import SMALL, TV, check
from PIL import Image
from playwright.sync_api import expect

from bombctl.wifi import credentials


def scanned(page):
    codes = page.get_by_role("img", name="QR code")
    expect(codes).to_have_count(2)
    pictures = (Image.open(BytesIO(code.screenshot())) for code in codes.all())
    return [zxingcpp.read_barcode(picture).text for picture in pictures]


@pytest.fixture
def own(state_dir, monkeypatch):
    monkeypatch.setattr(credentials, "ADDRESS", "127.0.0.1")
    return credentials.load(state_dir)


def test_a_phone_shows_the_networks_code_and_then_the_pages(own, posed, open_page):
    prop = posed(players=4)
    page = open_page(prop, SMALL)
    page.get_by_role("button", name="More").click()
    expect(page.locator(".invite")).to_contain_text(own.password)
    assert scanned(page) == [own.qr_text, f"{prop.url}#key={prop.guests_key}"]
    check(page, "small-wifi")


@pytest.mark.parametrize("game", ["boom", "tock"])
def test_a_tv_shows_both_codes(own, posed, open_page, game):
    prop = posed(players=12)
    if game != "boom":
        prop.do("game", game=game)
    tv = open_page(prop, TV, "tv")
    assert scanned(tv) == [own.qr_text, f"{prop.url}#key={prop.guests_key}"]
    check(tv, f"tv-wifi-{game}")
    codes = tv.locator("aside").bounding_box()
    below = tv.locator(".scores li, .news h2").first.bounding_box()
    assert codes["y"] + codes["height"] <= below["y"]
