"""The words of slow play: lists of games, notices, vacations and invitations."""

from bot import hours, zones
from bot.text import Bold, Code, Mention, StartLink, Text, Wording, lines, spans
from bot.wording import captions, phrases
from storage.notices import Kind, Notice
from storage.players import Player
from storage.records import GameRecord, Status

MOST_IN_A_DIGEST = 20

WAITING = spans(Bold("Waiting for you"))
NOTHING_ELSE_WAITING = "No other game is waiting for you."
NOTHING_WAITING = "No game is waiting for you. /games lists them all."
VACATION_USAGE = (
    t"Say for how many days, like {Code('/vacation 7')}, or come back with {Code('/vacation off')}."
)
CONFIRM_IN_PRIVATE = spans("Confirm it in our private chat.")
JOIN_NEEDS_CODE = lines(
    t"/join takes the code of an invitation. To enter a tournament, send {Code('/tournament join')}.",
    "To wait for a turn at the board, send /queue.",
)
INVITE_NAMES_NOBODY = "An invitation is for whoever holds its code. To choose an opponent, use /play."


def game_list(player: Player, records: list[GameRecord], now: float, most: int) -> Text:
    if not records:
        return spans("You have no games going. Start one with /play or /invite.")
    waiting = sum(record.wants(player) for record in records)
    return lines(
        t"{Bold(phrases.counted(len(records), 'game'))}, {waiting or 'none'} waiting for you",
        *(_listed(player, record, now) for record in records[:most]),
        f"…and {len(records) - most} more." if len(records) > most else None,
    )


def _listed(player: Player, record: GameRecord, now: float) -> Wording:
    side, game = record.side_of(player), record.game
    if record.status is Status.CHALLENGE:
        facts = ["not yet accepted" if side is record.challenger else "challenges you"]
    else:
        facts = ["your move" if side is game.to_move else "their move", _time_left(record, now)]
    if game.offer is not None:
        facts.append("you offered a draw" if game.offer is side else "draw offered")
    if record.asks_takeback is not None:
        facts.append("takeback asked")
    return (
        f"{'▶' if record.wants(player) else '·'} {_title(player, record)}: {', '.join(filter(None, facts))}"
    )


def _title(player: Player, record: GameRecord) -> str:
    other = next(
        (seat.player.person.name for seat in record.seats.values() if seat.player.id != player.id), None
    )
    return f"#{record.id} {record.game.variant.name}" + (f" v {phrases.clipped(other, 20)}" if other else "")


def _time_left(record: GameRecord, now: float) -> str:
    is_timed = record.clock.control.is_timed
    return f"{phrases.duration(record.deadline - now)} left" if record.deadline and is_timed else ""


def digest(player: Player, items: list[tuple[Notice, GameRecord]], now: float, mention: bool = False) -> Text:
    def line(notice: Notice, record: GameRecord) -> Wording:
        if notice.kind is Kind.RESULT and record.game.outcome:
            return t"{_title(player, record)}: {captions.result(record, record.game.outcome)}"
        left = _time_left(record, now)
        news = {
            Kind.TURN: ", ".join(filter(None, ("your move", left))),
            Kind.WARNING: f"your move, only {left} ⏰",
            Kind.DRAW_OFFER: "you are offered a draw",
            Kind.TAKEBACK: "you are asked for a takeback",
            Kind.CHALLENGE: "you are challenged",
        }
        return f"{_title(player, record)}: {news[notice.kind]}"

    more = len(items) - MOST_IN_A_DIGEST
    heading = "game over" if all(notice.kind is Kind.RESULT for notice, _ in items) else "waiting for you"
    return lines(
        t"{Mention(player.person)}, {heading}:" if mention else Bold(heading.capitalize()),
        *(line(*item) for item in items[:MOST_IN_A_DIGEST]),
        f"…and {more} more. See /games." if more > 0 else None,
    )


def sent_in_private(record: GameRecord) -> Text:
    return spans(
        t"I am sending game #{record.id} to our private chat. If it does not come, let me write to you."
    )


def vacation(player: Player, now: float, days_left: int, was_away: bool) -> Text:
    left = f"You have {phrases.counted(days_left, 'day')} of vacation left this year."
    if player.away_until <= now and was_away:
        return lines("Welcome back. Your clocks are running again.", left)
    if player.away_until <= now:
        return lines(
            "You are not on vacation, so your clocks are running.",
            left,
            t"To take some: {Code('/vacation 7')}",
        )
    moment = hours.local(player, player.away_until)
    back = f"{phrases.date(moment)}, {moment:%H:%M} ({zones.label(player.preferences.zone)})"
    return lines(
        f"Your slow clocks are stopped until {back}, except in tournaments.",
        left,
        t"To come back: {Code('/vacation off')}",
    )


def vacation_too_long(days_left: int, allowance: int) -> Wording:
    return t"That is more than you have left: {phrases.counted(days_left, 'day')} of this year's {allowance}."


def confirm_move(record: GameRecord, move: str) -> Text:
    return spans(t"Play {Bold(move)} in game #{record.id}?")


def move_confirmed(move: str, confirmed: bool) -> Text:
    return spans(t"{move} is played." if confirmed else t"{move} was not played.")


def invitation(record: GameRecord, now: float) -> Text:
    return lines(
        t"Your opponent sends me this, from any chat or platform: {Code(f'/join {record.code}')}",
        t"On this platform they can also use {StartLink(record.code or '')}",
        *captions.terms(record),
        t"It works once, and expires {captions.countdown(record, now) or ''}.",
    )
