"""From stored actions back to a game."""

from bot.reply import Refusal
from bot.wording import refusals
from rules.fen import read_fen
from rules.game import Game, Side
from rules.notation import read_move
from rules.spelling import read_square
from storage import games
from storage.database import Db
from storage.games import StoredAction
from storage.records import GameRecord


def redo(game: Game, kind: str, text: str) -> Game:
    """Play an action from its text. The rules check it again."""
    if kind == "force":
        return game.force()
    if kind == "huff":
        return game.huff(read_square(game.variant.board, text.removeprefix("h")))
    return game.move(read_move(game.variant, game.position, text))


def each_stage(db: Db, record: GameRecord) -> list[Game]:
    """The game at its start, and after each action."""
    variant = record.game.variant
    stages = [Game(variant, read_fen(variant, record.start))]
    for action in games.actions_of(db, record.id):
        stages.append(redo(stages[-1], action.kind, action.text))
    return stages


def before_last_turn(db: Db, record: GameRecord, side: Side) -> tuple[list[Game], list[StoredAction]]:
    """The stages up to the start of this side's last turn, and the actions from there on."""
    stages = each_stage(db, record)
    for index in reversed(range(len(stages) - 1)):
        if stages[index].to_move is side and (index == 0 or stages[index - 1].to_move is not side):
            return stages[: index + 1], games.actions_of(db, record.id)[index:]
    raise Refusal(refusals.NOTHING_TO_UNDO)
