"""What is allowed only against the computer: /hint and /undo."""

from bot import referee
from bot.commands.choosing import GAME, game_meant, game_pointed_at
from bot.commands.context import Context
from bot.commands.registry import command
from bot.commands.starting import create
from bot.commands.terms import Terms
from bot.computer import Hint
from bot.fair_play import refuse_if_near_live
from bot.replaying import before_last_turn
from bot.reply import Refusal
from bot.request import Command
from bot.wording import notices, refusals
from storage import chats, games
from storage.records import GameRecord, Seat, Status


@command("hint", "Ask the computer that you are playing for a good move", GAME)
def hint(context: Context, command: Command) -> None:
    record = _against_computer(context, command)
    game = context.take_turn(record)
    refuse_if_near_live(context.tx.db, context.player, game.variant, [game.position])
    Hint(game_id=record.id, revision=record.revision).submit(
        context.tx, context.request.chat.platform, context.player
    )


@command("undo", "Take back your last move against the computer", GAME)
def undo(context: Context, command: Command) -> None:
    record = _finished_game(context, command) or _against_computer(context, command)
    if record.status is Status.OVER:
        _go_on_from(context, record)
    else:
        referee.take_back(context.tx, record, context.take_seat(record), notices.TAKEN_BACK)


def _finished_game(context: Context, command: Command) -> GameRecord | None:
    """The sender's game last shown here, if the computer has finished it and no other is pointed at."""
    if game_pointed_at(context, command)[0]:
        return None
    db = context.tx.db
    posted = chats.latest_messages(db, context.request.chat, context.tx.now)
    for game_id in dict.fromkeys(message.game_id for message in posted):
        if (record := games.load(db, game_id)) and record.side_of(context.player) is not None:
            return record if record.status is Status.OVER and record.computer is not None else None
    return None


def _go_on_from(context: Context, old: GameRecord) -> None:
    """A result stands in the history, so play goes on in a copy of the game."""
    context.require_place_for_games()
    tx, side, human = context.tx, context.side_in(old), Seat(context.player, context.request.chat)
    (start, *stages), _ = before_last_turn(tx.db, old, side)
    reached = stages[-1] if stages else start
    refuse_if_near_live(tx.db, context.player, start.variant, [reached.position])
    terms = Terms(start, old.clock.control, side, level=old.person(side.other).level)
    record = create(tx, terms, human, Seat(old.seats[side.other].player, human.chat))
    for stage in stages:
        record.game, action = stage, stage.last[-1]
        record.revision += 1
        games.add_action(tx.db, record, record.seats[action.side].player, action.kind, action.text, tx.now)
    referee.begin(tx, record, notices.reopened(old), by=human)


def _against_computer(context: Context, command: Command) -> GameRecord:
    record, _ = game_meant(context, command)
    context.side_in(record)
    if record.computer is None:
        raise Refusal(refusals.only_against_computer(command.name))
    return record
