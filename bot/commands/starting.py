"""Challenges: /play, Accept, Cancel and Rematch."""

import secrets
from typing import Any

from bot import referee
from bot.commands.context import Context
from bot.commands.registry import VARIANT_CHOICES, Option, button, command
from bot.commands.terms import LEVELS, USUAL_LEVEL, Terms, read_terms
from bot.fair_play import refuse_if_near_live
from bot.following import drop_unseated_chats, follow_in
from bot.jobs import ShowBoard, Transaction
from bot.reply import Refusal
from bot.request import Command
from bot.wording import phrases, refusals, settings
from rules.clocks import Clock
from rules.fen import write_fen
from rules.game import Side
from storage import finding, games, players
from storage.records import GameRecord, Seat, Status
from storage.values import COMPUTER, Chat, Person

MOST_OPEN_CHALLENGES, MOST_TO_ONE_PERSON = 20, 3
CODE_LENGTH = 12


def _suggest_clocks(_: Context, __: Command, typed: str) -> list[tuple[str, str]]:
    return [(clock, clock) for clock in settings.CLOCKS if clock.startswith(typed.strip().lower())]


TERMS = (
    Option("variant", "The rules", choices=VARIANT_CHOICES),
    Option("clock", "30s or 2m a turn, 5+3, 1d to 14d a move, or none", suggest=_suggest_clocks),
    Option(
        "side", "Drawn by lot unless you choose", choices=(("Move first", "first"), ("Move second", "second"))
    ),
    Option("rating", "Rated unless you choose", choices=(("Rated", "rated"), ("Casual", "casual"))),
    Option("fen", "A position to start from"),
)
_COMPUTER = Option(
    "computer",
    "Play the computer, from 1 (a child can win) to 8 (full strength)",
    choices=tuple((f"Level {level}", str(level)) for level in LEVELS),
    prefix="computer ",
)


@command(
    "play",
    "Challenge a friend, anyone or the computer",
    Option("opponent", "Leave it out to let anyone accept", person=True),
    _COMPUTER,
    *TERMS,
)
def play(context: Context, command: Command) -> None:
    terms = read_terms(context.request, command, context.space)
    if terms.level:
        context.require_place_for_games()
        face_computer(context.tx, terms, Seat(context.player, context.request.chat))
    else:
        challenge(context, terms)


def face_computer(tx: Transaction, terms: Terms, human: Seat) -> GameRecord:
    game, level = terms.game, terms.level or USUAL_LEVEL
    if game.position != game.variant.start:
        refuse_if_near_live(tx.db, human.player, game.variant, [game.position])
    computer = players.enrol(tx.db, Person(COMPUTER, str(level), phrases.computer_name(level)))
    record = create(tx, terms, human, Seat(computer, human.chat))
    referee.begin(tx, record, by=human)
    return record


def create(
    tx: Transaction, terms: Terms, challenger: Seat, opponent: Seat | None, **details: Any
) -> GameRecord:
    record = draft(tx.now, terms, challenger, opponent, **details)
    games.save(tx.db, record)
    for seat in record.seats.values():
        follow_in(tx, record, seat.chat)
    return record


def draft(now: float, terms: Terms, challenger: Seat, opponent: Seat | None, **details: Any) -> GameRecord:
    """A challenge that is not stored."""
    side = secrets.choice(list(Side)) if terms.side is None else terms.side
    seats = {side: challenger} | ({side.other: opponent} if opponent else {})
    start = write_fen(terms.game.variant.board, terms.game.position)
    record = GameRecord(terms.game, start, Clock.new(terms.control).start(now), seats, side, now, **details)
    record.sides_chosen = terms.side is not None
    record.rated = record.from_usual_start and not (terms.casual or terms.level)
    return record


def challenge(context: Context, terms: Terms, their_chat: Chat | None = None) -> GameRecord:
    tx, me, chat, opponent = context.tx, context.request.person, context.request.chat, terms.opponent
    username = opponent.username.lower() if opponent and not opponent.id else ""
    if opponent and (
        opponent.private_chat == me.private_chat or (username and username == me.username.lower())
    ):
        raise Refusal(refusals.CHALLENGED_SELF)
    context.require_place_for_games()
    made = referee.challenges_by(tx, context.player)
    if twin := next((record for record in made if _repeats(record, terms, chat)), None):
        twin.clock = twin.clock.start(tx.now)
        referee.publish(tx, twin, fresh=True)
        return twin
    _check_room_among(made, opponent)
    if username and chat.private:
        opponent = players.by_username(tx.db, me.platform, username) or opponent
    their_seat = None
    if opponent and opponent.id:
        their_seat = Seat(
            players.enrol(tx.db, opponent), their_chat or (opponent.private_chat if chat.private else chat)
        )
    # Nobody else is in a private chat, so a challenge made there travels by a code.
    code = _new_code() if chat.private and not their_chat else None
    record = create(tx, terms, Seat(context.player, chat), their_seat, invited_username=username, code=code)
    referee.publish(tx, record, ping=True)
    return record


def create_invitation(context: Context, terms: Terms) -> GameRecord:
    context.require_place_for_games()
    _check_room_among(referee.challenges_by(context.tx, context.player))
    return create(context.tx, terms, Seat(context.player, context.request.chat), None, code=_new_code())


def challenge_by_code(context: Context, code: str) -> GameRecord:
    game_id = finding.by_code(context.tx.db, code.strip(" .`").upper())
    record = games.load(context.tx.db, game_id) if game_id else None
    if record is None or (record.deadline or 0) < context.request.at:
        raise Refusal(refusals.UNKNOWN_CODE)
    return record


def show_challenge(context: Context, code: str) -> None:
    record = challenge_by_code(context, code)
    if record.side_of(context.player) is not record.challenger:
        _check_invited(context, record)
    follow_in(context.tx, record, context.request.chat)
    context.tx.queue(context.request.chat, ShowBoard(record.id, record.revision, fresh=True))


@button("accept")
def accept(context: Context, game_id: int) -> None:
    record = _open_challenge(context, game_id)
    # An invitation's own chat has not been shown its code.
    if record.code and record.awaited and record.awaited.chat == context.request.chat:
        is_own = record.side_of(context.player) is record.challenger
        raise Refusal(refusals.OWN_CHALLENGE if is_own else refusals.NEEDS_CODE)
    take_up(context, record)


def take_up(context: Context, record: GameRecord) -> None:
    if record.side_of(context.player) is record.challenger:
        raise Refusal(refusals.OWN_CHALLENGE)
    _check_invited(context, record)
    context.require_place_for_games()
    seat = record.seats[record.challenger.other] = Seat(context.player, context.request.chat)
    follow_in(context.tx, record, context.request.chat)
    drop_unseated_chats(context.tx, record)
    referee.begin(context.tx, record, by=seat)


@button("cancel")
def cancel(context: Context, game_id: int) -> None:
    record = _open_challenge(context, game_id)
    if record.side_of(context.player) is None and not _is_named(context, record):
        raise Refusal(refusals.NOT_YOUR_CHALLENGE)
    referee.withdraw(context.tx, record, Status.CANCELLED)


def _new_code() -> str:
    """Sixty bits, with no letter that looks like a digit."""
    return "".join(secrets.choice("23456789ABCDEFGHJKLMNPQRSTUVWXYZ") for _ in range(CODE_LENGTH))


def _repeats(challenge: GameRecord, terms: Terms, chat: Chat) -> bool:
    """Whether this open challenge is the one asked for. Each that has a code is for another friend."""
    if challenge.code or challenge.seats[challenge.challenger].chat != chat:
        return False
    is_open = len(challenge.seats) == 1 and not challenge.invited_username
    return (
        (_is_for(challenge, terms.opponent) if terms.opponent else is_open)
        and (challenge.game, challenge.clock.control) == (terms.game, terms.control)
        and terms.side is (challenge.challenger if challenge.sides_chosen else None)
        and challenge.rated == (challenge.from_usual_start and not terms.casual)
    )


def _check_room_among(made: list[GameRecord], opponent: Person | None = None) -> None:
    if len(made) >= MOST_OPEN_CHALLENGES:
        raise Refusal(refusals.too_many_challenges(MOST_OPEN_CHALLENGES))
    if opponent and sum(_is_for(record, opponent) for record in made) >= MOST_TO_ONE_PERSON:
        raise Refusal(refusals.PESTERING)


def _is_for(challenge: GameRecord, person: Person) -> bool:
    by_name = bool(person.username) and challenge.invited_username == person.username.lower()
    return by_name or challenge.owner_of(person.private_chat) is not None


def _open_challenge(context: Context, game_id: int) -> GameRecord:
    record = context.load(game_id)
    if record.status is not Status.CHALLENGE:
        raise Refusal(refusals.challenge_closed(record))
    return record


def _is_named(context: Context, record: GameRecord) -> bool:
    person, challenger = context.request.person, record.person(record.challenger)
    return bool(person.username) and (person.platform, person.username.lower()) == (
        challenger.platform,
        record.invited_username,
    )


def _check_invited(context: Context, record: GameRecord) -> None:
    if seat := record.seats.get(record.challenger.other):
        if seat.player.id != context.player.id:
            raise Refusal(refusals.challenge_is_for(seat.player.person.name))
    elif record.invited_username and not _is_named(context, record):
        raise Refusal(refusals.challenge_is_for(f"@{record.invited_username}"))
