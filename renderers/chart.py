"""A line chart as a PNG, in a board's colours and readable on a phone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from PIL import Image, ImageDraw

from renderers.names import write
from renderers.pen import SMOOTHING, Point, stencil
from renderers.png import quantized
from renderers.theme import GREEN, Colour, Theme, halfway

WIDTH, HEIGHT = 800, 480
_LEFT, _TOP, _RIGHT, _BOTTOM = 84, 56, 768, 404  # The plot.
_LETTERS, _MARK = 24, 17

type Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True, slots=True)
class Chart:
    """Each axis spans its ticks and the points. The font has Latin letters only, so keep names out of it."""

    points: Sequence[Point]  # At least one, from left to right.
    x_ticks: Ticks
    y_ticks: Ticks
    above: str = ""  # Words over the plot,
    below: str = ""  # and under it.
    level: float | None = None  # The area between it and the line is white above, and black below.
    marks: Sequence[tuple[Point, str]] = ()  # Discs, each with a figure or a letter.


def round_ticks(low: float, high: float, most: int = 6) -> list[tuple[float, str]]:
    """Whole, round numbers that enclose the range, with about `most` steps at most between them."""
    rough = max((high - low) / most, 1)
    step = next(size for times in (1, 2, 5, 10) if (size := times * 10 ** floor(log10(rough))) >= rough)
    return [
        (value, str(value)) for value in range(floor(low / step) * step, ceil(high / step) * step + 1, step)
    ]


def chart_picture(chart: Chart, theme: Theme = GREEN) -> bytes:
    across = _scale([x for x, _ in (*chart.points, *chart.x_ticks)], _LEFT, _RIGHT)
    down = _scale([*(y for _, y in chart.points), *(y for y, _ in chart.y_ticks)], _BOTTOM, _TOP)
    image = Image.new("RGB", (WIDTH * SMOOTHING, HEIGHT * SMOOTHING), theme.frame)
    draw = ImageDraw.Draw(image)

    def fine(*points: Point) -> list[Point]:
        return [(x * SMOOTHING, y * SMOOTHING) for x, y in points]

    draw.rectangle(fine((_LEFT, _TOP), (_RIGHT, _BOTTOM)), theme.dark_square)
    grid = halfway(theme.dark_square, theme.frame)
    for x, _ in chart.x_ticks:
        draw.line(fine((across(x), _TOP), (across(x), _BOTTOM)), grid, SMOOTHING)
    for y, _ in chart.y_ticks:
        draw.line(fine((_LEFT, down(y)), (_RIGHT, down(y))), grid, SMOOTHING)
    line = [(across(x), down(y)) for x, y in chart.points]
    if chart.level is not None:
        level = down(chart.level)
        area = Image.new("1", image.size)
        ImageDraw.Draw(area).polygon(fine((line[0][0], level), *line, (line[-1][0], level)), 1)
        cut = round(level * SMOOTHING)
        image.paste(theme.white, (0, 0), area.crop((0, 0, image.width, cut)))
        image.paste(theme.black, (0, cut), area.crop((0, cut, image.width, image.height)))
        draw.line(fine((_LEFT, level), (_RIGHT, level)), theme.frame, 2 * SMOOTHING)
    draw.line(fine(*line), theme.gold, 4 * SMOOTHING, "curve")
    draw.circle(fine(line[-1])[0], 5 * SMOOTHING, theme.gold)
    marks = _spread([(across(x), down(y)) for (x, y), _ in chart.marks])
    for centre in fine(*marks):
        draw.circle(centre, _MARK * SMOOTHING, theme.alarm, theme.white, 2 * SMOOTHING)

    image = image.reduce(SMOOTHING)
    middle = (_LEFT + _RIGHT) / 2
    labels = [
        *(((across(x), _BOTTOM + 22), words) for x, words in chart.x_ticks),
        *(((_LEFT / 2 - 4, down(y)), words) for y, words in chart.y_ticks),
        ((middle, HEIGHT - 22), chart.below),
    ]
    write(
        ImageDraw.Draw(image), chart.above, (middle, _TOP / 2 - 2), theme.light_square
    )  # It may name players.
    for centre, words in labels:
        _write(image, centre, words, theme.light_square)
    for centre, (_, words) in zip(marks, chart.marks, strict=True):
        _write(image, centre, words, theme.white)
    return quantized(image)


def _scale(values: list[float], start: float, end: float) -> Callable[[float], float]:
    low, high = min(values), max(values)
    return lambda value: start + (end - start) * ((value - low) / (high - low) if high > low else 0.5)


def _spread(centres: list[Point]) -> list[Point]:
    """Move each disc towards the middle until it hides no earlier one."""
    placed: list[Point] = []
    for x, y in centres:
        step = 2 if y < (_TOP + _BOTTOM) / 2 else -2
        while any((x - other_x) ** 2 + (y - other_y) ** 2 < (2 * _MARK) ** 2 for other_x, other_y in placed):
            y += step
        placed.append((x, y))
    return placed


def _write(image: Image.Image, centre: Point, words: str, colour: Colour) -> None:
    mask = stencil(words, _LETTERS)
    image.paste(colour, (round(centre[0] - mask.width / 2), round(centre[1] - mask.height / 2)), mask)
