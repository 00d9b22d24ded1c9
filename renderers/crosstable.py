"""A tournament's cross-table or bracket, as a PNG and as text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from renderers.names import drawable as drawable
from renderers.names import fitted, width, write
from renderers.png import quantized
from renderers.theme import GREEN, Colour, Theme, halfway

_ROW, _MARGIN, _NAME = 44, 16, 230
_BOX, _GUTTER, _LINE = 280, 28, 38

type Tone = Literal["plain", "won", "drawn", "lost", "void"]


class Cell(NamedTuple):
    text: str = ""
    tone: Tone = "plain"


class Row(NamedTuple):
    number: int
    name: str
    totals: Sequence[str]  # Points, then tie-breaks.
    cells: Sequence[Cell]


class Sheet(NamedTuple):
    totals: Sequence[str]  # The headings of each row's totals,
    columns: Sequence[str]  # and of its cells.
    rows: Sequence[Row]


class Line(NamedTuple):
    """One side of a match. With no number, there is no player."""

    number: int = 0
    name: str = ""
    score: str = ""
    won: bool = False


class Stage(NamedTuple):
    title: str
    matches: Sequence[tuple[Line, Line]]


def sheet_text(sheet: Sheet) -> str:
    """Names come last, since other scripts keep no fixed width. Of the totals only the points fit."""
    table = [
        ["", *sheet.columns, sheet.totals[0]],
        *([str(row.number), *(cell.text or "." for cell in row.cells), row.totals[0]] for row in sheet.rows),
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        " ".join([*map(str.rjust, cells, widths, strict=True), name]).rstrip()
        for cells, name in zip(table, ["", *(row.name for row in sheet.rows)], strict=True)
    )


def sheet_picture(sheet: Sheet, theme: Theme = GREEN) -> bytes:
    texts = [*sheet.columns, *(cell.text for row in sheet.rows for cell in row.cells)]
    cell_width = max([_ROW, *(width(text) + 14 for text in set(texts))])
    totals = zip(sheet.totals, *(row.totals for row in sheet.rows), strict=True)
    total_widths = [max(map(width, column)) + 22 for column in totals]
    name_at = _MARGIN + width(str(sheet.rows[-1].number)) + 24
    cells_at = name_at + _NAME + sum(total_widths)
    right = cells_at + cell_width * len(sheet.columns)
    image = Image.new("RGB", (right + _MARGIN, _ROW * (len(sheet.rows) + 1) + _MARGIN + 6), theme.frame)
    draw = ImageDraw.Draw(image)
    tones: dict[Tone, tuple[Colour, Colour]] = {
        "won": (theme.dark_square, theme.white),
        "drawn": (halfway(theme.gold, theme.white), theme.black),
        "lost": (theme.white_rim, theme.black),
        "void": (theme.frame, theme.frame),
    }
    headings = Row(0, "", sheet.totals, [Cell(column) for column in sheet.columns])
    for index, row in enumerate([headings, *sheet.rows]):
        top, ink = 6 + index * _ROW, theme.black if index else theme.light_square
        middle, paper = (
            top + _ROW // 2,
            (theme.light_square, theme.white)[index % 2] if index else theme.frame,
        )
        draw.rectangle((_MARGIN, top, right - 1, top + _ROW - 1), paper)
        write(draw, str(row.number or ""), (name_at - 14, middle), ink, "r")
        write(draw, fitted(row.name, _NAME), (name_at, middle), ink, "l")
        left = name_at + _NAME
        for place, (total, room) in enumerate(zip(row.totals, total_widths, strict=True)):
            left += room
            write(draw, total, (left - 10, middle), theme.black_rim if place and index else ink, "r")
        for cell in row.cells:
            ground, colour = tones.get(cell.tone, (paper, ink))
            draw.rectangle((left, top, left + cell_width, top + _ROW), ground, theme.frame)
            write(draw, cell.text, (left + cell_width / 2, middle), colour)
            left += cell_width
    return quantized(image)


def bracket_picture(stages: Sequence[Stage], theme: Theme = GREEN) -> bytes:
    height = len(stages[0].matches) * (2 * _LINE + 16)
    size = 2 * _MARGIN + len(stages) * (_BOX + _GUTTER) - _GUTTER, _ROW + height + _MARGIN
    image = Image.new("RGB", size, theme.frame)
    draw = ImageDraw.Draw(image)
    for column, stage in enumerate(stages):
        left, pitch = _MARGIN + column * (_BOX + _GUTTER), height / len(stage.matches)
        write(draw, stage.title, (left + _BOX / 2, _ROW / 2 + 4), theme.light_square)
        for index, match in enumerate(stage.matches):
            middle = _ROW + (index + 0.5) * pitch
            if column:
                fork = left - _GUTTER / 2
                for feeder in (middle - pitch / 4, middle + pitch / 4):
                    path = (left - _GUTTER, feeder), (fork, feeder), (fork, middle), (left, middle)
                    draw.line(path, theme.white_rim, 2)
            for top, line in zip((middle - _LINE, middle), match, strict=True):
                paper = theme.gold if line.won else theme.white if line.number else theme.dark_square
                draw.rectangle((left, top, left + _BOX, top + _LINE), paper, theme.frame)
                number, centre = str(line.number or ""), top + _LINE / 2
                indent = max(width(number), 26) + 16
                write(draw, number, (left + indent - 8, centre), theme.black_rim, "r")
                name = fitted(line.name, _BOX - indent - width(line.score) - 14)
                write(draw, name, (left + indent, centre), theme.black if line.number else theme.white, "l")
                write(draw, line.score, (left + _BOX - 8, centre), theme.black, "r")
    return quantized(image)
