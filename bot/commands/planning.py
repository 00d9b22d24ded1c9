"""Thinking ahead and thinking again: /plan and /takeback."""

from functools import reduce

from bot import notifying, plans, referee
from bot.commands.choosing import GAME, game_meant, game_pointed_at, own_games
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.following import chat_to_reach
from bot.keyboards import MOST_CHOICES, payload
from bot.replaying import before_last_turn
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, planning, refusals
from rules.game import Side
from storage import games
from storage.database import Db
from storage.notices import Kind
from storage.records import GameRecord, Status


@command(
    "plan",
    "Set replies to be played at once if your opponent moves as you expect",
    Option("moves", "Like “if 32-28 then 18-23, or if 31-27 then 19-24”; or “clear”"),
    GAME,
    secret=True,
)
def plan(context: Context, command: Command) -> Reply:
    if game_pointed_at(context, command) == (None, "") and len(ids := own_games(context)) > 1:
        plans_in = {record.id: record.plans[context.side_in(record)] for record in map(context.load, ids)}
        return Reply(planning.all_plans(plans_in, MOST_CHOICES), private=True)
    record, words = game_meant(context, command)
    side = context.side_in(record)
    if record.status is not Status.PLAYING:
        raise Refusal(refusals.not_playing(record))
    before = record.plans[side]
    if words.lower() in ("clear", "off", "none"):
        record.plans[side] = before = []
    elif words:
        if side is record.game.to_move:
            raise Refusal(planning.plan_on_own_turn(record))
        record.plans[side] = reduce(plans.with_line, plans.read_lines(record, side, words), before)
    games.save(context.tx.db, record)
    replaced = [line for line in before if not plans.is_planned(record.plans[side], line)]
    return Reply(planning.plan_list(record, side, replaced), private=True, game_id=record.id)


@command("takeback", "Ask to take back your last move in an unrated game", GAME)
def ask_takeback(context: Context, command: Command) -> Reply | None:
    record, _ = game_meant(context, command)
    side = context.take_seat(record)
    if record.computer is not None or not record.allows_takebacks:
        raise Refusal(planning.NO_TAKEBACKS if record.computer is None else planning.USE_UNDO)
    if record.asks_takeback is not None:
        raise Refusal(planning.TAKEBACK_ASKED_ALREADY)
    record.asks_takeback = side
    games.save(context.tx.db, record)
    their_chat, now = chat_to_reach(record, side.other), context.tx.now
    ping = notifying.may_ping(record, side.other, their_chat, now)
    # In one slot, so that asking again cannot pester.
    slot = f"takeback:{record.id}:{record.revision}"
    notifying.tell(
        context.tx, record, their_chat, takeback_question(context.tx.db, record, side.other, ping), slot
    )
    if not their_chat.private or notifying.is_asleep(record, their_chat, now):
        notifying.note(context.tx, record, side.other, Kind.TAKEBACK, pinged=ping, wait=notifying.AFTER_A_GAP)
    return None if their_chat == context.request.chat else Reply(planning.TAKEBACK_SENT, private=True)


def takeback_question(db: Db, record: GameRecord, to: Side, ping: bool) -> Reply:
    undone = [action.text for action in before_last_turn(db, record, to.other)[1]]
    yours = [action.text for action in record.game.last if action.side is to]
    text = planning.takeback_asked(record, to, ping, undone[: len(undone) - len(yours)], yours)
    allow = Button(labels.ALLOW_TAKEBACK, payload("take-back", record.id, record.revision, 1), "good")
    refuse = Button(labels.REFUSE_TAKEBACK, payload("take-back", record.id, record.revision, 0))
    return Reply(text, ((allow, refuse),), game_id=record.id)


@button("take-back")
def answer_takeback(context: Context, game_id: int, revision: int, allowed: int) -> Reply:
    record = context.load(game_id)
    side = context.take_seat(record, revision)
    if record.asks_takeback is not side.other:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    answer = planning.takeback_answered(record, side, bool(allowed))
    if allowed:
        referee.take_back(context.tx, record, side.other, answer)
    else:
        record.asks_takeback = None
        games.save(context.tx.db, record)
        if (their_chat := chat_to_reach(record, side.other)) != context.request.chat:
            notifying.tell(context.tx, record, their_chat, Reply(answer))
    return Reply(answer, replaces=True)
