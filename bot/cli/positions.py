"""Tools for one position."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.base import Fen, VariantName, app, read_game
from rules.errors import RulesError


@app.command()
def moves(
    variant: VariantName,
    fen: Annotated[str | None, typer.Argument(metavar="[FEN]", help="- reads one FEN a line.")] = None,
) -> None:
    """List the playable moves. A ? marks one that risks a huff."""
    from rules.fen import read_fen
    from rules.notation import list_moves
    from rules.variants import find_variant

    rules = find_variant(variant)
    if fen != "-":
        return print(list_moves(rules, rules.start if fen is None else read_fen(rules, fen)))
    failed = False
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            answer = list_moves(rules, read_fen(rules, line.decode(errors="replace"))) if line.strip() else ""
        except RulesError as error:
            # An empty line keeps the answers level with the questions.
            answer, failed = "", True
            print(f"Line {number}: {error}", file=sys.stderr)
        print(answer, flush=True)
    raise SystemExit(2 * failed)


@app.command()
def render(
    variant: VariantName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PNG file to write.")],
    fen: Fen = None,
) -> None:
    """Draw a board picture."""
    game = read_game(variant, fen)
    from bot.views import view_of
    from renderers.picture import picture

    output.write_bytes(picture(view_of(game)))
