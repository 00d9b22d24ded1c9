"""Answering a skipped capture: /huff and /force."""

from bot.commands.choosing import GAME, game_meant
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.keyboards import MOST_CHOICES, arrange, huff_buttons
from bot.reply import Refusal
from bot.request import Command
from bot.wording import refusals
from rules.spelling import read_square
from storage.records import GameRecord


def _suggest_liable(context: Context, command: Command, typed: str) -> list[tuple[str, str]]:
    game = game_meant(context, command, moving=True)[0].game
    names = (game.variant.board.names[square] for square in game.variant.board.in_order(game.position.liable))
    return [(name, name) for name in names if name.startswith(typed.strip())]


@command(
    "huff",
    "Remove a piece that skipped a capture",
    Option("square", "Which piece, if several could have captured", suggest=_suggest_liable),
    GAME,
)
def huff(context: Context, command: Command) -> None:
    huff_in(context, *game_meant(context, command, moving=True))


@button("huff")
def tap_huff(context: Context, game_id: int, revision: int, square: str) -> None:
    huff_in(context, context.load(game_id), square, revision)


def huff_in(context: Context, record: GameRecord, named: str = "", revision: int | None = None) -> None:
    game = context.take_turn(record, revision)
    board, liable = game.variant.board, game.position.liable
    if not named and liable.bit_count() > 1:
        raise Refusal(refusals.WHICH_HUFF, arrange(huff_buttons(record)[:MOST_CHOICES]))
    # With nothing liable, any square draws the rules' own refusal.
    square = read_square(board, named) if named else liable or next(iter(board.cells))
    context.advance(record, game.huff(square))


@command("force", "Make your opponent play the capture they skipped", GAME)
def force(context: Context, command: Command) -> None:
    record, _ = game_meant(context, command, moving=True)
    context.advance(record, context.take_turn(record).force())


@button("force")
def tap_force(context: Context, game_id: int, revision: int) -> None:
    record = context.load(game_id)
    context.advance(record, context.take_turn(record, revision).force())
