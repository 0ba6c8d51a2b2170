"""The rules card: one sheet, with a round on its front and everything else on its back."""

import segno

from bombctl.core.errors import BadInput
from bombctl.languages import tr, trc
from bombctl.printing import GameSet
from bombctl.printing.back import draw_back
from bombctl.printing.front import draw_front
from bombctl.printing.pdf import GREY, HEIGHT, WIDTH, Pdf
from bombctl.wifi.credentials import Credentials

STRIP = 26.0  # the foot of both sides stays empty, so that it can be cut off
_QR_SIDE = 25.0
_LINK_LEFT = WIDTH - _QR_SIDE
_WIFI_LEFT = _LINK_LEFT - _QR_SIDE - 6


def draw_rules(
    pdf: Pdf, game: GameSet, link: str | None = None, wifi: Credentials | None = None
) -> None:
    """The QR codes of the link and of the prop's own network go in the front's top right corner."""
    with pdf.page():
        right = WIDTH
        if link is not None and wifi is not None:
            _both_codes(pdf, link, wifi)
            right = _WIFI_LEFT - 5
        elif link is not None:
            _qr_code(pdf, link, _LINK_LEFT, trc("under a QR code", "Scan to join"))
            right = _LINK_LEFT - 5
        draw_front(pdf, game, right, STRIP)
    with pdf.page():
        draw_back(pdf, game, STRIP)


def _both_codes(pdf: Pdf, link: str, wifi: Credentials) -> None:
    _qr_code(pdf, wifi.qr_text, _WIFI_LEFT, tr("Not at home? Wi-Fi"))
    _qr_code(pdf, link, _LINK_LEFT, trc("under a QR code", "Open the page"))
    typed = tr("The Wi-Fi is {name}, password {password}", name=wifi.name, password=wifi.password)
    size = pdf.fitted(typed, 8, WIDTH)
    pdf.text(WIDTH - pdf.width(typed, size), HEIGHT - _QR_SIDE - 8.5, typed, size, ink=GREY)


def _qr_code(pdf: Pdf, content: str, left: float, caption: str) -> None:
    try:
        rows = segno.make_qr(content, error="m").matrix
    except segno.DataOverflowError:
        raise BadInput("The link is too long for a QR code: use a shorter address.") from None
    cell = _QR_SIDE / len(rows)
    for down, row in enumerate(rows, 1):
        for across, dark in enumerate(row):
            if dark:
                # A hair too large, or a viewer draws pale seams between the cells.
                pdf.block(left + across * cell, HEIGHT - down * cell, cell + 0.02, cell + 0.02)
    pdf.centred(left + _QR_SIDE / 2, HEIGHT - _QR_SIDE - 5, caption, 8, ink=GREY, room=_QR_SIDE)
