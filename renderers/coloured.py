"""The board in a terminal's colours."""

from functools import cache
from textwrap import wrap

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from renderers.layout import grid, is_dark
from renderers.text import margins, notes, symbol
from renderers.theme import THEMES, Colour, Theme, halfway
from renderers.view import BoardView
from rules.geometry import Square

TERMINAL_WIDTH = 80
SQUARE_WIDTH = 6

type Line = list[Segment]  # Rich prints these several times as fast as a Text.


def coloured_board(view: BoardView) -> list[Line]:
    """Two lines a row, with the legend alongside, which leaves four of 24 lines for a caption."""
    theme = THEMES[view.theme]
    lines = [
        [segment for part in half for segment in part]
        for row in grid(view)
        for half in zip(*(_square(view, square, theme) for square in row), strict=True)
    ]
    room = TERMINAL_WIDTH - 2 - SQUARE_WIDTH * view.board.size
    legend = [line for note in notes(view) for line in wrap(note, room, subsequent_indent="  ", max_lines=4)]
    for line, note in zip(lines, legend, strict=False):
        line.append(Segment(f" {note}"))
    return lines


def _square(view: BoardView, square: Square, theme: Theme) -> tuple[Line, Line]:
    """The upper and lower lines of a square."""
    name, sign = view.board.names.get(square, ""), symbol(view, square)
    dark = is_dark(view.board, square)
    # White pieces have no outline here, so light squares take a deeper shade than in the picture.
    ground, ink = (theme.dark_square, theme.white) if dark else (theme.white_rim, theme.black)
    if square & view.liable or sign == "x":
        ground, ink = theme.alarm, theme.white
    elif square in view.path:
        ground, ink = halfway(theme.gold, theme.dark_square), theme.black
    if not square & (view.white | view.black):
        plain = _style(ink, ground)
        return [Segment(f"  {sign:>2}  ", plain)], [Segment(f"  {name:>2}  ", plain)]

    face, lettering = (theme.white, theme.black) if square & view.white else (theme.black, theme.white)
    before, after = margins(view, square)
    edge, margin = _style(face, ground), _style(ink, ground, bold=True)
    crown, top = ("♛", theme.gold) if square & view.kings else (" ", face)
    crowned = crown, _style(theme.black, top)
    letter = sign, _style(top, top)  # Shows only where colour is turned off.
    upper = (before, margin), ("▟", edge), crowned, letter, ("▙", edge), (after, margin)
    lower = (" ▜", edge), (f"{name:>2}", _style(lettering, face, bold=True)), ("▛ ", edge)
    return [Segment(*part) for part in upper], [Segment(*part) for part in lower]


@cache
def _style(ink: Colour, ground: Colour, *, bold: bool = False) -> Style:
    return Style(color=Color.from_rgb(*ink), bgcolor=Color.from_rgb(*ground), bold=bold)
