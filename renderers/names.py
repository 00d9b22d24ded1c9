"""Writing players' names, in Noto Sans: Latin, Greek and Cyrillic letters with their marks."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

from PIL import ImageDraw, ImageFont

from renderers.pen import Point
from renderers.theme import Colour

_SIZE, _HALF_CAPITAL = 23, 8
_MOST_MARKS = 2
_IN_CAPTION = "(see text)"
_IN_NO_FONT = "\U0010ffff"


def drawable(name: str) -> str:
    """The name without the signs that the font lacks, or nothing if it lacks a letter."""
    letters = " ".join(unicodedata.normalize("NFKC", name).split())
    if not all(_can_draw(letter) for letter in letters if letter.isalpha()):
        return ""
    # A tall stack of marks would spill into the next row.
    runs = groupby(filter(_can_draw, letters), lambda character: unicodedata.combining(character) > 0)
    return " ".join("".join("".join(run)[: _MOST_MARKS if marks else None] for marks, run in runs).split())


def fitted(name: str, room: int) -> str:
    name = drawable(name) or (_IN_CAPTION if name else "")
    if width(name) <= room:
        return name
    return next(cut for end in range(len(name), -1, -1) if width(cut := f"{name[:end].rstrip()}…") <= room)


def width(words: str) -> int:
    return round(_font().getlength(words))


def write(draw: ImageDraw.ImageDraw, words: str, at: Point, colour: Colour, align: str = "m") -> None:
    """The point is at the left (l), middle (m) or right (r) of the words, halfway up their capitals."""
    draw.text((round(at[0]), round(at[1]) + _HALF_CAPITAL), words, colour, _font(), f"{align}s")


@cache
def _font() -> ImageFont.FreeTypeFont:
    """Opened on first use, so only by the process that draws tables."""
    font = ImageFont.truetype(str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"), _SIZE)
    font.set_variation_by_name("SemiBold")
    return font


@lru_cache(maxsize=1024)
def _can_draw(character: str) -> bool:
    # The font has Devanagari, but Pillow puts its letters in order only where FriBiDi is installed.
    if unicodedata.name(character, "").startswith("DEVANAGARI") or not character.isprintable():
        return False
    return _ink(character) != _ink(_IN_NO_FONT)


def _ink(character: str) -> bytes:
    # Raqm would hide a missing mark behind a dotted circle.
    return bytes(_unshaped_font().getmask(character))


@cache
def _unshaped_font() -> ImageFont.FreeTypeFont:
    return _font().font_variant(layout_engine=ImageFont.Layout.BASIC)
