"""The drawings on the printed pages. Those of the four steps fit 13 mm around the origin."""

from math import cos, radians, sin

from bombctl.printing.pdf import BLACK, BOLD, RED, WHITE, YELLOW, Ink, Pdf, Point


def _polar(centre: Point, radius: float, degrees: float) -> Point:
    return centre[0] + radius * cos(radians(degrees)), centre[1] + radius * sin(radians(degrees))


def _arc(centre: Point, radius: float, start: int, end: int) -> list[Point]:
    return [_polar(centre, radius, degrees) for degrees in range(start, end + 1, 10)]


def draw_bomb(pdf: Pdf, x: float, y: float, radius: float, spark: Ink = BLACK) -> None:
    with pdf.at(x, y, turn=-30, scale=radius / 10):
        pdf.disc(0, 0, 10)
        pdf.block(-3, 8, 6, 4.2, radius=0.7)
        pdf.line(*_arc((0, 0), 7.9, 150, 180), weight=1.1, ink=WHITE)
        pdf.line(*_arc((4, 12), 4, 70, 180), weight=1.1)
        for degrees in range(-115, 116, 46):
            rays = (_polar((7.4, 14.8), reach, degrees - 25) for reach in (1.3, 3.2))
            pdf.line(*rays, weight=0.6, ink=spark)


def draw_smiling_bomb(pdf: Pdf, x: float, y: float, radius: float) -> None:
    draw_bomb(pdf, x, y, radius, RED)
    with pdf.at(x, y, scale=radius / 10):
        for side in (-2.6, 3.8):
            pdf.disc(side, 1.6, 2.4, WHITE)
            pdf.disc(side + 0.6, 2.1, 1.1)
        pdf.line(*_arc((0.6, -1), 4.6, 220, 320), weight=0.9, ink=WHITE)


def draw_card(pdf: Pdf, letters: str) -> None:
    with pdf.at(0, 0, turn=8):
        pdf.block(-11, -8, 22, 16, radius=2.4)
        pdf.block(-10.3, -7.3, 20.6, 14.6, YELLOW, radius=1.8)
        pdf.centred(0, -2.7, letters, 22, BOLD, room=17)


def draw_tap(pdf: Pdf) -> None:
    """The big button, and an arrow that pushes it."""
    pdf.block(-8, -9, 16, 8, RED, radius=3)
    pdf.block(-11, -10.5, 22, 4.5, radius=1.2)
    arrow = [(0, 0.2), (5, 5.6), (2, 5.6), (2, 10), (-2, 10), (-2, 5.6), (-5, 5.6), (0, 0.2)]
    pdf.shape(*arrow, ink=YELLOW)
    pdf.line(*arrow, weight=0.7)
    for degrees in (8, 30, 150, 172):
        pdf.line(*(_polar((0, -2), reach, degrees) for reach in (9, 12)), weight=0.6, ink=RED)


def draw_speech(pdf: Pdf, word: str) -> None:
    pdf.block(-12.5, -4.5, 25, 14, radius=5)
    pdf.shape((-7.4, -4), (-9, -10.8), (0.4, -4))
    pdf.block(-11.8, -3.8, 23.6, 12.6, WHITE, radius=4.4)
    pdf.shape((-6.5, -3.5), (-7.8, -8.9), (-1.2, -3.5), ink=WHITE)
    pdf.centred(0, 0.7, word, 15, BOLD, room=20)


def draw_bang(pdf: Pdf) -> None:
    for ink, outer, inner in ((RED, 12, 7), (YELLOW, 8.2, 4.8)):
        corners = (_polar((0, 0), inner if i % 2 else outer, 18 * i + 9) for i in range(20))
        pdf.shape(*corners, ink=ink)
    pdf.centred(0, -3, "!", 24, BOLD)
