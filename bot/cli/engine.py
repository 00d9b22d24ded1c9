"""Tools that need the engine."""

import sys
from time import perf_counter
from typing import Annotated

import typer

from bot.cli.base import Fen, VariantName, app, fail, loading, read_game


@app.command()
def perft(
    variant: VariantName, depth: Annotated[int, typer.Argument(metavar="DEPTH")], fen: Fen = None
) -> None:
    """Count the lines of so many plies, with routes merged and captures enforced."""
    game = read_game(variant, fen)
    with loading():
        from engine import perft as counting

    if not 0 <= depth <= counting.DEEPEST:
        fail(f"The depth must be from 0 to {counting.DEEPEST}.")
    counting.compile_perft(game.variant)
    started = perf_counter()
    nodes = counting.perft(game.variant, game.position, depth)
    print(f"nodes {nodes} seconds {perf_counter() - started:.6f}")


@app.command()
def hub() -> None:
    """Speak the Hub protocol, version 2, for draughts GUIs and match tools."""
    from importlib.metadata import version

    from engine.hub import Hub

    def say(line: str) -> None:
        # One write, since two threads speak.
        print(f"{line}\n", end="", flush=True)

    Hub(say, version("draughts-bot")).serve(line.decode(errors="replace") for line in sys.stdin.buffer)
