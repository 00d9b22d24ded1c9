"""Keeping up with many slow games: /games, /next and /vacation."""

import re
from dataclasses import replace
from itertools import chain
from math import ceil, floor

from bot import hours, notifying, referee
from bot.commands import rounds
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.jobs import ShowBoard, Transaction
from bot.keyboards import MOST_CHOICES, game_buttons
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.wording import correspondence
from rules.clocks import DAY
from storage import chats, games, notices, players
from storage.notices import Kind
from storage.records import GameRecord
from storage.values import Chat

VACATION_DAYS_A_YEAR = 30
_LENGTH = re.compile(r"(?:for )?(?:(?P<number>[0-9]{1,15})|an? |one )\s*(?:d|days?|(?P<weeks>w|weeks?))?")


@command("games", "List your games, your turns first", secret=True)
def list_games(context: Context, _: Command) -> Reply:
    records = rounds.open_games(context)
    text = correspondence.game_list(context.player, records, context.tx.now, MOST_CHOICES)
    return Reply(text, game_buttons(context.player, records), private=True)


@command("next", "Show the next game in which it is your turn", secret=True)
def next_game(context: Context, _: Command) -> Reply | None:
    return tap_next(context)


@button("next")
def tap_next(context: Context) -> Reply | None:
    unseen, skipped = rounds.waiting_games(context)
    if not (unseen or skipped):
        raise Refusal(correspondence.NOTHING_WAITING)
    return rounds.show(context, (unseen + skipped)[0])


@button("skip")
def skip(context: Context, game_id: int) -> Reply | None:
    others = [record for record in chain(*rounds.waiting_games(context)) if record.id != game_id]
    if not others:
        raise Refusal(correspondence.NOTHING_ELSE_WAITING)
    if context.request.about:  # A board that came unasked now counts as seen in this round.
        chats.mark_called_up(context.tx.db, context.request.chat, context.request.about)
    return rounds.show(context, others[0])


@button("show")
def tap_game(context: Context, game_id: int) -> Reply | None:
    return rounds.show(context, context.load(game_id, in_private=True))


@command("vacation", "Stop your slow clocks for some days", Option("days", "How many, or “off” to come back"))
def vacation(context: Context, command: Command) -> Reply:
    tx, player = context.tx, context.player
    year, days_used = hours.local(player, tx.now).year, player.vacation_days
    if player.vacation_year != year:
        player = replace(player, vacation_year=year, vacation_days=0)
    was_away = player.away_until > tx.now
    if command.words.strip():
        days, unused = _days_in(command.words), max(0, player.away_until - tx.now)
        # At the earliest: the days used may include other vacations'.
        left_at = player.away_until - days_used * DAY if unused else tx.now
        # The day that has begun is the first of a corrected vacation, and is spent by one cut short.
        returned = ceil(unused / DAY) if days else floor(unused / DAY)
        spent = max(0, player.vacation_days - returned)
        if spent + days > VACATION_DAYS_A_YEAR:
            raise Refusal(
                correspondence.vacation_too_long(VACATION_DAYS_A_YEAR - spent, VACATION_DAYS_A_YEAR)
            )
        longer = (days - returned) * DAY if days else -unused
        player = players.save(
            tx.db, replace(player, away_until=tx.now + unused + longer, vacation_days=spent + days)
        )
        _move_clocks(context, longer, left_at)
        notices.put_off(tx.db, player.id, tx.now)  # To be looked at again: each waits as long as it can.
    days_left = VACATION_DAYS_A_YEAR - player.vacation_days
    return Reply(correspondence.vacation(player, tx.now, days_left, was_away), private=True)


def _days_in(words: str) -> int:
    if words.strip().lower() in ("off", "end"):
        return 0
    if not (asked := _LENGTH.fullmatch(words.strip().lower())):
        raise Refusal(correspondence.VACATION_USAGE)
    return int(asked["number"] or 1) * (7 if asked["weeks"] else 1)


def _move_clocks(context: Context, seconds: float, left_at: float) -> None:
    records = [record for record in rounds.open_games(context) if record.honours_vacations and seconds]
    for record in records:
        if record.side_of(context.player) is record.game.to_move:
            record.clock = record.clock.postpone(seconds)
            referee.set_warning(record)
            notifying.note(context.tx, record, record.game.to_move, Kind.TURN, pinged=False, wait=0)
            games.save(context.tx.db, record)
    _show_absence(context.tx, records, left_at)


def _show_absence(tx: Transaction, records: list[GameRecord], left_at: float) -> None:
    """On each chat's last board from before they left, and on any since, which show the old dates."""
    boards = [(board, record) for record in records for board in record.boards.values() if board.reachable]
    told = set[Chat]()
    for board, record in sorted(boards, key=lambda pair: (pair[0].shown_at, pair[1].id), reverse=True):
        if board.chat not in told:
            tx.queue(board.chat, ShowBoard(record.id, record.revision, background=True))
        if board.shown_at <= left_at:
            told.add(board.chat)
