"""Sixteen-colour PNGs, whose pixels are packed two to a byte.

Packing costs more than compressing, so tiles are packed once, and pasted as images of half their width.
"""

import struct
from functools import lru_cache
from io import BytesIO
from zlib import crc32

from PIL import Image

from renderers.theme import Theme, halfway

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS = 4
INDEXED = 3
COMPRESSION = 5  # Lower levels save little time and can pass 30 KB; higher ones save few bytes.


def indexed(image: Image.Image, theme: Theme) -> Image.Image:
    """The image in the palette that all of a theme's tiles share."""
    return image.quantize(palette=_swatch(theme), dither=Image.Dither.NONE)


def packed(image: Image.Image) -> Image.Image:
    """An indexed image of even width, two pixels to a byte."""
    pairs = image.tobytes("raw", "P;4")
    return Image.frombuffer("P", (image.width // 2, image.height), pairs, "raw", "P", 0, 1)


def encode(image: Image.Image, theme: Theme) -> bytes:
    """The PNG of a packed image, which loses its palette. Pillow compresses it, and we write the header."""
    image.putpalette(bytes(3 * 256))  # With a shorter palette, Pillow would pack the pixels again.
    file = BytesIO()
    image.save(file, "PNG", compress_level=COMPRESSION)
    saved = file.getvalue()
    header = struct.pack(">2I5B", image.width * 2, image.height, BITS, INDEXED, 0, 0, 0)
    pixels = saved[saved.index(b"IDAT") - 4 :]
    return SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"PLTE", _palette(theme)) + pixels


def quantized(image: Image.Image) -> bytes:
    """The PNG of a chart or a table, which has more shades than a board."""
    file = BytesIO()
    image.quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + crc32(kind + data).to_bytes(4)


@lru_cache(maxsize=8)
def _swatch(theme: Theme) -> Image.Image:
    swatch = Image.new("P", (1, 1))
    swatch.putpalette(_palette(theme))
    swatch.load()  # Now, so that threads only read it.
    return swatch


@lru_cache(maxsize=8)
def _palette(theme: Theme) -> bytes:
    """The theme's nine colours, and seven halfway ones to smooth the edges that need it most."""
    edges = [
        (theme.white, theme.black),
        (theme.light_square, theme.dark_square),
        (theme.gold, theme.black),
        (theme.gold, theme.dark_square),
        (theme.alarm, theme.white),
        (theme.alarm, theme.black),
        (theme.white, theme.white_rim),
    ]
    colours = [*theme, *(halfway(*edge) for edge in edges)]
    return bytes(channel for colour in colours for channel in colour)
