"""How each part of the picture is drawn."""

from math import hypot
from typing import NamedTuple

from PIL import Image

from renderers.pen import Pen, stencil
from renderers.theme import Colour, Theme
from rules.geometry import Cell

# In pixels. Packing needs the frame and every size of square to be even.
BOARD = 640
FRAME = 32
PLATE = 28

# In hundredths of a square, from its centre.
PIECE_RADIUS = 45
CROWN = ((-19, -7), (-25, -26), (-11, -18), (0, -35), (11, -18), (25, -26), (19, -7))
BORDER = ((-50, -50), (50, -50), (50, 50), (-50, 50))
BADGE = 32, -32


class Piece(NamedTuple):
    white: bool
    king: bool = False


class Step(NamedTuple):
    """One square's length of the last move, in rows and columns from the tile that shows it."""

    start: Cell
    end: Cell
    last: bool


class Tile(NamedTuple):
    """Everything on a square but its name."""

    dark: bool
    playing: bool
    piece: Piece | None
    taken: Piece | None = None
    steps: frozenset[Step] = frozenset()
    stop: bool = False  # The last move began or landed here on its way.
    arrival: bool = False
    entered: bool = False
    liable: bool = False


class Lettering(NamedTuple):
    ink: Colour
    paper: Colour
    size: float
    centre: tuple[int, int]

    def corner(self, mask: Image.Image) -> tuple[int, int]:
        return self.centre[0] - mask.width // 2, self.centre[1] - mask.height // 2


class Plate(NamedTuple):
    """One player's edge of the frame."""

    white: bool
    side: str
    to_move: bool
    hand: int | None


def draw_frame(theme: Theme) -> Image.Image:
    """The frame, around a field of light squares."""
    side = BOARD + 2 * FRAME
    image = Image.new("RGB", (side, side), theme.frame)
    for inset, colour in ((PLATE, theme.white_rim), (PLATE + 2, theme.frame), (FRAME, theme.light_square)):
        image.paste(colour, (inset, inset, side - inset, side - inset))
    return image


def draw_plate(plate: Plate, theme: Theme) -> Image.Image:
    image = Image.new("RGB", (BOARD, PLATE), theme.frame)
    token = Pen(20, theme.frame)
    token.disc(49, theme.white_rim)
    token.disc(40, _face_and_ink(plate.white, theme)[0])
    image.paste(token.finish(), (0, 4))
    image.paste(theme.light_square, (26, 0), stencil(plate.side + " to move" * plate.to_move, 20))
    if plate.hand is not None:
        hand = stencil(f"{plate.hand} in hand", 20)
        image.paste(theme.light_square, (BOARD - hand.width, 0), hand)
    return image


def draw_tile(tile: Tile, pixels: int, theme: Theme) -> Image.Image:
    pen = Pen(pixels, _ground(tile, theme))
    if tile.liable:
        pen.outline(BORDER, 9, theme.black)
    _draw_path(pen, tile, theme)
    if tile.piece:
        _draw_piece(pen, tile.piece, theme)
    elif tile.taken:
        _draw_taken(pen, tile.taken, _ground(tile, theme), theme)
    if tile.liable or tile.entered:
        _draw_badge(pen, tile.liable, theme)
    return pen.finish()


def lettering(tile: Tile, pixels: int, theme: Theme) -> Lettering:
    """How a tile's name is written, in the place that was left clear for it."""
    if tile.piece:
        paper, ink = _face_and_ink(tile.piece.white, theme)
        size, drop = (35, 15) if tile.piece.king else (39, -2)
    else:
        paper, ink = _ground(tile, theme), theme.light_square if tile.dark else theme.black
        size, drop = 35, 32 if tile.taken else 0
    return Lettering(ink, paper, size * pixels / 100, (pixels // 2, round((50 + drop) * pixels / 100)))


def _ground(tile: Tile, theme: Theme) -> Colour:
    if tile.piece and (tile.liable or tile.arrival):
        return theme.alarm if tile.liable else theme.gold
    return theme.dark_square if tile.dark else theme.light_square


def _face_and_ink(white: bool, theme: Theme) -> tuple[Colour, Colour]:
    return (theme.white, theme.black) if white else (theme.black, theme.white)


def _draw_path(pen: Pen, tile: Tile, theme: Theme) -> None:
    # All the outline goes down first, so that joins and crossings are clean.
    for colour, spread in ((theme.black, 2.5), (theme.gold, 0)):
        for step in tile.steps:
            (y0, x0), (y1, x1) = step.start, step.end
            length = hypot(x1 - x0, y1 - y0)
            dx, dy = (x1 - x0) / length, (y1 - y0) / length
            # The arrow's tip touches the piece that moved.
            short = PIECE_RADIUS + 26 if step.last else 0
            x, y = x1 * 100 - dx * short, y1 * 100 - dy * short
            pen.line((x0 * 100, y0 * 100), (x, y), 12 + 2 * spread, colour)
            if step.last:
                head = (x + dx * 26, y + dy * 26), (x - dy * 19, y + dx * 19), (x + dy * 19, y - dx * 19)
                pen.polygon(head, colour, spread)
        if tile.stop and not tile.taken:
            pen.disc(33 + spread, colour)
    if tile.playing and not tile.taken and any((0, 0) in (step.start, step.end) for step in tile.steps):
        pen.disc(27, _ground(tile, theme))


def _draw_piece(pen: Pen, piece: Piece, theme: Theme) -> None:
    face, rim = (theme.white, theme.white_rim) if piece.white else (theme.black, theme.black_rim)
    # The face sits above the centre, and the side shows below it.
    pen.line((0, -2), (0, 3), 2 * PIECE_RADIUS, theme.black)
    pen.line((0, -2), (0, 3), 2 * PIECE_RADIUS - 5, rim)
    pen.disc(PIECE_RADIUS - 2.5, face, (0, -2))
    if piece.king:
        pen.polygon(CROWN, theme.black if piece.white else theme.gold, 2.5)
    else:
        pen.disc(35, rim, (0, -2))
        pen.disc(32.5, face, (0, -2))


def _draw_taken(pen: Pen, piece: Piece, ground: Colour, theme: Theme) -> None:
    face, ink = _face_and_ink(piece.white, theme)
    y = -12
    pen.line((-8, 32), (8, 32), 34, ground)  # Behind the name.
    pen.disc(29, theme.alarm, (0, y))
    pen.disc(23, face, (0, y))
    for x in (-11, 11):
        pen.line((x, y - 11), (-x, y + 11), 8, ink)


def _draw_badge(pen: Pen, warning: bool, theme: Theme) -> None:
    """An exclamation mark for a warning, else a plus."""
    x, y = BADGE
    pen.disc(18, theme.black, BADGE)
    pen.disc(15.5, theme.alarm if warning else theme.white, BADGE)
    if warning:
        pen.line((x, y - 9), (x, y), 7.5, theme.white)
        pen.disc(4, theme.white, (x, y + 10))
    else:
        pen.line((x, y - 8), (x, y + 8), 6, theme.black)
        pen.line((x - 8, y), (x + 8, y), 6, theme.black)
