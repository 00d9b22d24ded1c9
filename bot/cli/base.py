"""What all commands share."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings
    from rules.game import Game

app = typer.Typer(
    help="Draughts for Discord, Telegram and the terminal.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

VariantName = Annotated[str, typer.Argument(metavar="VARIANT", help="Such as nigerian or english.")]
Fen = Annotated[str | None, typer.Option(help="A position, such as W:W31,32,K33:B1-5.")]


@contextmanager
def loading() -> Iterator[None]:
    """For heavy imports. What they make lives for good, so searching it for garbage is only a delay."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def read_game(variant_name: str, fen: str | None) -> Game:
    from rules.fen import read_fen
    from rules.game import Game
    from rules.variants import find_variant

    variant = find_variant(variant_name)
    return Game(variant, variant.start if fen is None else read_fen(variant, fen))


def load_settings() -> Settings:
    from pydantic import ValidationError

    from bot.settings import Settings

    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        fail(f"The setting {str(problem['loc'][0]).upper()} is wrong: {problem['msg']}. See .env.example.")
    except UnicodeError:
        fail("The .env file is not UTF-8 text. Save it again as UTF-8.")


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    raise SystemExit(2)
