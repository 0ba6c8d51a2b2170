"""The rules card: one sheet, with a round on its front and everything else on its back."""

import segno

from bombctl.core.errors import BadInput
from bombctl.languages import tr, trc
from bombctl.printing import Codes, GameSet
from bombctl.printing.back import draw_back
from bombctl.printing.front import draw_front
from bombctl.printing.pdf import GREY, HEIGHT, WIDTH, Pdf
from bombctl.wifi.credentials import Credentials

STRIP = 26.0  # the foot of the sheet, which is torn off if it has the owner's code
_QR_SIDE = 25.0
_LINK_LEFT = WIDTH - _QR_SIDE
_WIFI_LEFT = _LINK_LEFT - _QR_SIDE - 6


def draw_rules(pdf: Pdf, game: GameSet, codes: Codes | None) -> None:
    """The codes for the room go in the front's top right corner, and the owner's at its foot."""
    with pdf.page():
        right = WIDTH
        if codes and codes.wifi:
            _both_codes(pdf, codes.guests, codes.wifi)
            right = _WIFI_LEFT - 5
        elif codes:
            _at_the_top(pdf, codes.guests, _LINK_LEFT, trc("under a QR code", "Scan to join"))
            right = _LINK_LEFT - 5
        if codes:
            _strip(pdf, codes.owner)
        draw_front(pdf, game, right, STRIP)
    with pdf.page():
        draw_back(pdf, game, STRIP)


def _both_codes(pdf: Pdf, link: str, wifi: Credentials) -> None:
    _at_the_top(pdf, wifi.qr_text, _WIFI_LEFT, tr("Not at home? Wi-Fi"))
    _at_the_top(pdf, link, _LINK_LEFT, trc("under a QR code", "Open the page"))
    typed = tr("The Wi-Fi is {name}, password {password}", name=wifi.name, password=wifi.password)
    size = pdf.fitted(typed, 8, WIDTH)
    pdf.text(WIDTH - pdf.width(typed, size), HEIGHT - _QR_SIDE - 8.5, typed, size, ink=GREY)


def _at_the_top(pdf: Pdf, content: str, left: float, caption: str) -> None:
    _qr_code(pdf, content, left, HEIGHT, _QR_SIDE)
    pdf.centred(left + _QR_SIDE / 2, HEIGHT - _QR_SIDE - 5, caption, 8, ink=GREY, room=_QR_SIDE)


def _strip(pdf: Pdf, owners_link: str) -> None:
    side = STRIP - 5
    pdf.line((0, STRIP - 1.5), (WIDTH, STRIP - 1.5), ink=GREY, dash=(2, 1.5))
    _qr_code(pdf, owners_link, 0, side, side)
    words = tr(
        "<b>Tear this off, and keep it.</b> It is the owner's code, which can also erase games "
        "and lock the table. Everyone else scans the code at the top."
    )
    pdf.paragraph(side + 5, side - 2, WIDTH - side - 5, words, 13)


def _qr_code(pdf: Pdf, content: str, left: float, top: float, side: float) -> None:
    try:
        rows = segno.make_qr(content, error="m").matrix
    except segno.DataOverflowError:
        raise BadInput("The link is too long for a QR code: use a shorter address.") from None
    cell = side / len(rows)
    for down, row in enumerate(rows, 1):
        for across, dark in enumerate(row):
            if dark:
                # A hair too large, or a viewer draws pale seams between the cells.
                pdf.block(left + across * cell, top - down * cell, cell + 0.02, cell + 0.02)
