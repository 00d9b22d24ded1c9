"""The board as a PNG, pasted together from cached tiles."""

from functools import lru_cache

from PIL import Image

from renderers.pen import stencil
from renderers.png import encode, indexed, packed
from renderers.scene import marks, plates, scene
from renderers.theme import THEMES, Colour, Theme
from renderers.tiles import BOARD, FRAME, Plate, Tile, draw_frame, draw_plate, draw_tile, lettering
from renderers.view import BoardView
from rules.geometry import Board, Squares


def picture(view: BoardView) -> bytes:
    theme = THEMES[view.theme]
    # Cached images are only ever read, which is what makes this safe in threads.
    image = _empty_board(view.board, view.white_at_bottom, view.mirrored, theme).copy()
    _paste_tiles(image, view, view.white | view.black | marks(view), theme)
    for top, plate in plates(view):
        image.paste(_plate(plate, theme), (FRAME // 2, top))
    return encode(image, theme)


def _paste_tiles(image: Image.Image, view: BoardView, squares: Squares, theme: Theme) -> None:
    pixels = BOARD // view.board.size
    for (row, column), tile, name in scene(view, squares):
        left, top = (FRAME + column * pixels) // 2, FRAME + row * pixels
        # Image.paste spends longer on checking its arguments than on pasting.
        image.im.paste(
            _named_tile(tile, name, pixels, theme).im, (left, top, left + pixels // 2, top + pixels)
        )


@lru_cache(maxsize=24)
def _empty_board(board: Board, white_at_bottom: bool, mirrored: bool, theme: Theme) -> Image.Image:
    image = _frame(theme).copy()
    _paste_tiles(image, BoardView(board, 0, 0, 0, True, white_at_bottom, mirrored), -1, theme)
    return image


@lru_cache(maxsize=8)
def _frame(theme: Theme) -> Image.Image:
    return packed(indexed(draw_frame(theme), theme))


@lru_cache(maxsize=64)
def _plate(plate: Plate, theme: Theme) -> Image.Image:
    return packed(indexed(draw_plate(plate, theme), theme))


@lru_cache(maxsize=2048)
def _named_tile(tile: Tile, name: str, pixels: int, theme: Theme) -> Image.Image:
    image = _tile(tile, pixels, theme).copy()
    if name:
        style = lettering(tile, pixels, theme)
        label, mask = _label(name, style.size, style.ink, style.paper, theme)
        image.paste(label, style.corner(mask), mask)
    return packed(image)


@lru_cache(maxsize=1024)
def _tile(tile: Tile, pixels: int, theme: Theme) -> Image.Image:
    return indexed(draw_tile(tile, pixels, theme), theme)


@lru_cache(maxsize=1024)
def _label(
    name: str, size: float, ink: Colour, paper: Colour, theme: Theme
) -> tuple[Image.Image, Image.Image]:
    """A name, smoothed against its paper, and an all-or-nothing mask, since indexed pixels cannot blend."""
    coverage = stencil(name, size)
    image = Image.new("RGB", coverage.size, paper)
    image.paste(ink, mask=coverage)
    return indexed(image, theme), coverage.point([0] + [255] * 255, "1")
