"""Printing messages: in colour on a terminal, as plain text in a pipe."""

import re

from rich.console import Console, RenderableType
from rich.segment import Segment, SegmentLines
from rich.text import Text as Styled

from bot.reply import Button, Reply
from bot.text import Bold, Code, Mention, plain
from renderers.coloured import Line, coloured_board
from renderers.text import text_board

NARROWEST_CAPTION = 18
_STYLES = {Bold: "bold", Mention: "bold", Code: "cyan"}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(console: Console, reply: Reply, with_board: bool = True) -> None:
    parts = ((printable(plain((span,))), _STYLES.get(type(span), "")) for span in reply.text)
    caption, buttons = Styled.assemble(*parts), _button_lines(reply, console.width)
    lines: list[RenderableType] = [caption]
    if reply.picture and with_board:
        if console.color_system:
            board = coloured_board(reply.picture)
            height = len(board) + len(caption.wrap(console, console.width)) + len(buttons)
            beside = height >= console.height and _side_by_side(console, board, caption)
            lines = [Styled(), SegmentLines(beside or board, new_lines=True), *([] if beside else lines)]
        else:
            lines = [Styled(), Styled(text_board(reply.picture)), caption]
    for line in (*lines, *buttons):
        console.print(line)


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("", text)


def _side_by_side(console: Console, rows: list[Line], caption: Styled) -> list[Line] | None:
    """The caption in the margin, if there is room below the legend, so that no row scrolls away."""
    widths = [Segment.get_line_length(row) for row in rows]
    edge = widths[-1]
    room = console.width - edge - 1
    lines = list(caption.wrap(console, room)) if room >= NARROWEST_CAPTION else []
    if not lines or len(lines) > widths.count(edge):
        return None
    for row, line in zip(rows[-len(lines) :], lines, strict=True):
        line.rstrip()
        row += [Segment(" "), *line.render(console)]
    return rows


def _button_lines(reply: Reply, width: int) -> list[Styled]:
    buttons = [button for row in reply.buttons for button in row]
    lines: list[Styled] = []
    for number, button in enumerate(buttons, 1):
        entry = _entry(number, button, buttons)
        if lines and len(lines[-1]) + len(entry) + 2 <= width:
            lines[-1].append("  ").append(entry)
        else:
            lines.append(entry)
    return lines


def _entry(number: int, button: Button, buttons: list[Button]) -> Styled:
    # A piece's button is labelled with a number, and a label wins over a place in the list.
    if button.label.isdigit() or any(other.label == str(number) for other in buttons):
        return Styled.assemble(("[#", "dim"), button.label, ("]", "dim"))
    return Styled.assemble((f"[#{number} ", "dim"), printable(button.label), ("]", "dim"))
