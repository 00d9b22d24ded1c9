"""Printing messages: in colour on a terminal, as plain text in a pipe."""

import re

from rich.console import Console
from rich.text import Text as Styled

from bot.reply import Button, Reply
from bot.text import Bold, Code, Mention, plain
from renderers.coloured import coloured_board
from renderers.text import text_board

NARROWEST_CAPTION = 18
_STYLES = {Bold: "bold", Mention: "bold", Code: "cyan"}
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def show(console: Console, reply: Reply, with_board: bool = True) -> None:
    parts = ((printable(plain((span,))), _STYLES.get(type(span), "")) for span in reply.text)
    lines, buttons = [Styled.assemble(*parts)], _button_lines(reply, console.width)
    if reply.picture and with_board:
        caption = lines[0]
        board = coloured_board(reply.picture) if console.color_system else Styled(text_board(reply.picture))
        height = len(board.split()) + len(caption.wrap(console, console.width)) + len(buttons)
        is_cramped = console.color_system and height >= console.height
        lines = [Styled(), *((is_cramped and _side_by_side(console, board, caption)) or (board, caption))]
    for line in (*lines, *buttons):
        console.print(line)


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("", text)


def _side_by_side(console: Console, board: Styled, caption: Styled) -> list[Styled] | None:
    """The caption in the margin, if there is room below the legend, so that no row scrolls away."""
    rows = list(board.split())
    edge = rows[-1].cell_len
    room = console.width - edge - 1
    lines = list(caption.wrap(console, room)) if room >= NARROWEST_CAPTION else []
    if not lines or len(lines) > sum(row.cell_len == edge for row in rows):
        return None
    for row, line in zip(rows[-len(lines) :], lines, strict=True):
        line.rstrip()
        row.append(" ").append(line)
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
