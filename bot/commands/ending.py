"""Ending a game off the board: /draw, /resign and /abort."""

from bot import notifying, offers, referee
from bot.commands.choosing import GAME, game_meant, game_pointed_at, games_here, own_games, which_game
from bot.commands.context import Context
from bot.commands.registry import button, command
from bot.computer import AnswerDrawOffer
from bot.following import chat_to_reach
from bot.jobs import ShowOffer
from bot.keyboards import payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, notices, refusals
from rules.errors import Fault, RulesError
from rules.game import Ending, Outcome, Side
from storage import finding, games
from storage.records import GameRecord, Status


@command("draw", "Offer a draw, or accept one", GAME)
def draw(context: Context, command: Command) -> Reply | None:
    return _offer_draw(context, game_meant(context, command)[0])


@button("draw")
def tap_draw(context: Context, game_id: int, revision: int) -> Reply | None:
    return _offer_draw(context, context.load(game_id), revision)


def _offer_draw(context: Context, record: GameRecord, revision: int | None = None) -> Reply | None:
    side = context.take_seat(record, revision)
    record.game = record.game.offer_draw(side)
    if record.game.outcome:
        referee.finish(context.tx, record, record.game.outcome, context.player)
        return None
    games.save(context.tx.db, record)
    if record.computer is not None:
        AnswerDrawOffer(game_id=record.id, revision=record.revision).submit_for(context.tx, record)
        return None
    their_chat = chat_to_reach(record, side.other)
    context.tx.queue(their_chat, ShowOffer(record.id, record.game.offers_made))
    return (
        None
        if their_chat == context.request.chat
        else Reply(notices.draw_offered(record, side), private=True)
    )


@button("agree")
def accept_draw(context: Context, game_id: int, number: int) -> None:
    record = context.load(game_id)
    record.game = record.game.answer_offer(_answering_side(context, record, number), accept=True)
    referee.finish(context.tx, record, Outcome(Ending.AGREEMENT), context.player)


@button("decline")
def decline_draw(context: Context, game_id: int, number: int) -> Reply:
    record = context.load(game_id)
    side = _answering_side(context, record, number)
    record.game = record.game.answer_offer(side, accept=False)
    games.save(context.tx.db, record)
    offers.retire_lapsed_offers(context.tx, record, answered=(context.request.chat, context.request.about))
    declined = notices.draw_declined(record, side)
    if (their_chat := chat_to_reach(record, side.other)) != context.request.chat:
        notifying.tell(context.tx, record, their_chat, Reply(declined))
    return Reply(declined, replaces=True)


def _answering_side(context: Context, record: GameRecord, number: int) -> Side:
    side = context.take_seat(record)
    if not offers.draw_offer_stands(record, number):
        raise RulesError(Fault.NO_OFFER)
    return side


@command("resign", "Give up the game", GAME)
def resign(context: Context, command: Command) -> Reply:
    return _ask_to_resign(context, game_meant(context, command)[0])


@button("resign")
def tap_resign(context: Context, game_id: int, revision: int) -> Reply:
    return _ask_to_resign(context, context.load(game_id), revision)


def _ask_to_resign(context: Context, record: GameRecord, revision: int | None = None) -> Reply:
    side = context.take_seat(record, revision)
    asked = (record.id, record.revision, context.player.id)
    yes = Button(labels.REALLY_RESIGN, payload("surrender", *asked), "danger")
    no = Button(labels.KEEP_PLAYING, payload("play-on", *asked))
    return Reply(notices.really_resign(record, side), ((yes, no),), private=True)


@button("surrender")
def give_up(context: Context, game_id: int, revision: int, asker: int) -> Reply:
    record, side = _confirming(context, game_id, asker)
    # The opponent's reply does not void the question, but a move of one's own does.
    if record.revision - revision > (side is record.game.to_move):
        raise Refusal(refusals.stale(record))
    referee.finish(context.tx, record, Outcome(Ending.RESIGNATION, side.other), context.player)
    return Reply(notices.resigned(record, side), replaces=True)


@button("play-on")
def play_on(context: Context, game_id: int, revision: int, asker: int) -> Reply:
    record, side = _confirming(context, game_id, asker)
    return Reply(notices.plays_on(record, side), replaces=True)


def _confirming(context: Context, game_id: int, asker: int) -> tuple[GameRecord, Side]:
    record = context.load(game_id)
    side = context.take_seat(record)
    if asker != context.player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    return record, side


@command("abort", "Call a game off before both have moved; an admin can stop anyone's", GAME, for_admins=True)
def abort(context: Context, command: Command) -> Reply | None:
    request = context.request
    if not game_pointed_at(context, command)[0] and not own_games(context):
        # With no game under way, it means one's latest challenge. An admin is asked whose game.
        if challenges := finding.of_player(context.tx.db, context.player.id, Status.CHALLENGE, request.chat):
            command = Command(command.name, f"#{challenges[-1]}")
        elif request.admin and (ids := games_here(context)):
            return which_game(context, "abort", "", list(map(context.load, ids))).reply
    _call_off(context, game_meant(context, command)[0])
    return None


def _call_off(context: Context, record: GameRecord) -> None:
    is_player = record.side_of(context.player) is not None
    by_admin = context.request.admin and not is_player and not context.request.chat.private
    if record.status is Status.CHALLENGE and (is_player or by_admin):
        referee.withdraw(context.tx, record, Status.CANCELLED)
    elif by_admin and record.tournament_id:
        raise Refusal(refusals.rule_instead(record))
    elif record.status is Status.PLAYING and by_admin:
        notice = notices.stopped_by(context.request.person)
        referee.finish(
            context.tx, record, Outcome(Ending.STOPPED_BY_ADMIN), context.player, ping=True, notice=notice
        )
    else:
        side = context.take_seat(record)
        if record.game.both_have_moved:
            raise Refusal(refusals.TOO_LATE_TO_ABORT)
        record.absent = {side}
        referee.finish(context.tx, record, Outcome(Ending.ABORTED), context.player)
