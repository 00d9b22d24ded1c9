"""Time and weigh pictures against drawing the same boards afresh."""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import pairwise
from random import Random
from statistics import mean
from time import process_time

from benchmarks.figures import Figure
from renderers.pen import stencil
from renderers.picture import picture
from renderers.scene import plates, scene
from renderers.theme import GREEN
from renderers.tiles import BOARD as BOARD_PIXELS
from renderers.tiles import FRAME, draw_frame, draw_plate, draw_tile, lettering
from renderers.view import BoardView
from rules.geometry import Board

BOARD = Board(10)
BOARDS_OF_A_KIND = 100
MOST_BYTES = 30_000
LEAST_SPEED_UP = 10


def random_view(random: Random, pieces: int, kings: float, legs: int, *, straight: bool = False) -> BoardView:
    """Scattered pieces after a move of so many legs, with a victim on each leg that has room for one."""
    path = [random.choice(list(BOARD.cells))]
    for _ in range(legs):
        row, column = BOARD.cells[path[-1]]
        offsets = {square: (abs(r - row), abs(c - column)) for square, (r, c) in BOARD.cells.items()}
        ends = [
            square
            for square, (down, across) in offsets.items()
            if square != path[-1] and (down == across or (straight and 0 in (down, across)))
        ]
        path.append(random.choice(ends))
    taken = crossed = 0
    for start, end in pairwise(path):
        between = BOARD.between(start, end)
        taken |= between & -between
        crossed |= start | between | end
    free = [square for square in BOARD.cells if not square & (crossed | path[-1])]
    placed = [path[-1], *random.sample(free, min(pieces - 1, len(free)))]
    return BoardView(
        BOARD,
        white=sum(placed[::2]),
        black=sum(placed[1::2]),
        kings=sum(square for square in placed if random.random() < kings),
        white_to_move=False,
        white_at_bottom=random.random() < 0.5,
        mirrored=random.random() < 0.5,
        path=tuple(path),
        taken=taken & ~path[-1],
        liable=sum(square for square in placed[::2] if random.random() < kings / 2),
    )


KINDS: dict[str, Callable[[Random], BoardView]] = {
    "opening": lambda random: random_view(random, pieces=40, kings=0, legs=1),
    "middle game": lambda random: random_view(random, pieces=24, kings=0.1, legs=2),
    "ending": lambda random: random_view(random, pieces=6, kings=0.6, legs=1),
    "every square filled": lambda random: random_view(random, pieces=50, kings=0.5, legs=0),
    "kings, long capture": lambda random: random_view(random, pieces=40, kings=0.5, legs=6),
    "19-leg Frisian tangle": lambda random: random_view(random, pieces=40, kings=0.5, legs=19, straight=True),
}


def afresh(view: BoardView) -> bytes:
    """The same drawing in full colour, with nothing kept but the loaded font."""
    image = draw_frame(GREEN)
    pixels = BOARD_PIXELS // view.board.size
    for (row, column), tile, name in scene(view):
        drawn = draw_tile(tile, pixels, GREEN)
        if name:
            style = lettering(tile, pixels, GREEN)
            mask = stencil(name, style.size)
            drawn.paste(style.ink, style.corner(mask), mask)
        image.paste(drawn, (FRAME + column * pixels, FRAME + row * pixels))
    for top, plate in plates(view):
        image.paste(draw_plate(plate, GREEN), (FRAME, top))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def cost(draw: Callable[[BoardView], bytes], view: BoardView) -> tuple[float, int]:
    """Milliseconds of processor time, and bytes."""
    start = process_time()
    size = len(draw(view))
    return 1000 * (process_time() - start), size


def measure(size: int = BOARDS_OF_A_KIND) -> Iterator[Figure]:
    """Means over `size` boards of each kind that were never drawn before."""
    random = Random(1)
    for kind, make in KINDS.items():
        for _ in range(BOARDS_OF_A_KIND):  # As in a bot that has been running for a while.
            picture(make(random))
        views = [make(random) for _ in range(size)]
        costs = [(*cost(picture, view), cost(afresh, view)[0]) for view in views]
        times, sizes, fresh = zip(*costs, strict=True)
        yield Figure(f"Picture, {kind}, against afresh", mean(times), mean(fresh), "ms", 1 / LEAST_SPEED_UP)
        yield Figure(f"Largest picture, {kind}, against 30 KB", max(sizes), MOST_BYTES, "bytes", at_most=1)


def figures(inputs) -> Iterator[Figure]:
    return measure(BOARDS_OF_A_KIND * inputs.scale.rounds // 5)
