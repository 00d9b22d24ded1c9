"""What is said to a tournament's players and its organiser."""

from collections.abc import Sequence

from bot.text import Code, Mention, Place, Text, Wording, lines, spans
from bot.wording import captions, phrases
from bot.wording.misspelling import variant_like
from bot.wording.standings import called, round_name, title
from rules.game import Side
from rules.tournaments.event import Format, Pairing
from storage.records import GameRecord
from storage.tournaments import LONGEST_IDLE, Stage, Tournament
from storage.values import Chat, Person

ACTIONS = {
    "create": "Create a tournament",
    "join": "Join",
    "leave": "Leave",
    "start": "Start now",
    "table": "Show the cross-table or bracket",
    "game": "Show my game",
    "export": "Get the games and the table as files",
    "extend": "Extend a deadline",
    "withdraw": "Withdraw a player",
    "admit": "Admit a latecomer or a withdrawn player",
    "correct": "Correct a result",
    "cancel": "Cancel the tournament",
    "log": "List the rulings and withdrawals",
}
USAGE = lines(
    t"{Code('/tournament create swiss 5+3')} opens a tournament; so do {Code('round-robin')}, "
    t"{Code('double round-robin')} and {Code('knockout')}.",
    t"You may add a variant, {Code('7 rounds')}, {Code('ballot')}, {Code('in 2h')} or {Code('at 19:30')}, "
    t"and last of all {Code('called Spring Cup')}.",
    "Then: join, leave, start, table, game, export, log.",
    "For its organiser and admins: extend, withdraw, admit, correct, cancel.",
)
WHICH_FORMAT = (
    t"Which kind: {Code('round-robin')}, {Code('double round-robin')}, {Code('swiss')} or "
    t"{Code('knockout')}? For example, {Code('/tournament create swiss 5+3')}."
)
BAD_START = (
    t"Give a start within the next 60 days, such as {Code('in 2h')}, {Code('tomorrow at 7:30pm')} or "
    t"{Code('at 2030-01-31 19:30')}. Times are in the zone of your /settings, or else in this chat's."
)
NEEDS_CLOCK = t"A tournament needs a clock, such as {Code('30s')}, {Code('5+3')} or {Code('3d')}."
NOT_FOR_TOURNAMENTS = (
    "A tournament is between people, from the usual position, and gives out the sides itself."
)
NEEDS_GROUP = "Create a tournament in a group or server that I am a member of, where others can join it."
NONE_HERE = lines("There is no tournament here.", USAGE)
JOIN_THERE = "You can join only in the chat where the tournament was created."
ORGANISER_ONLY = "Only the tournament's organiser, or an admin in its chat, can do that."
ALREADY_IN = "You have already joined."
NOT_IN = "You are not playing in this tournament."
NO_GAME = "You have no game just now. I will call you when the next one starts."
ALREADY_READY = "You are ready already."
NOTHING_CHANGED = spans("Nothing was changed.")
ASKED = spans("It has started, so I have asked the organiser to let you in.")
DONE = spans("Done.")
KEEP, REALLY_LEAVE = "Never mind", "Yes, leave"


def bad_rounds(most: int) -> str:
    return f"Only a Swiss has a choice of rounds: from 1 to {most}."


def too_many(most: int) -> str:
    return f"This chat has {most} tournaments going already. One must end or be cancelled first."


def no_such_tournament(number: int) -> str:
    return f"There is no tournament T{number} here."


def unknown_word(word: str) -> Wording:
    return lines(
        t"“{phrases.clipped(word)}” is not a format, a variant, a clock or a start.{variant_like(word)}",
        t"A name goes last, after “called”: {Code('/tournament create knockout 5+3 called Friday Cup')}",
    )


def which_one(action: str, choices: list[Tournament]) -> Wording:
    names = phrases.either([title(tournament) for tournament in choices[-8:]])
    return t"Which one: {names}? Add its number, as in {Code(f'/tournament {action} T{choices[-1].id}')}."


def not_now(tournament: Tournament) -> str:
    stage = {
        Stage.OPEN: "has not started yet",
        Stage.RUNNING: "has already started",
        Stage.FINISHED: "is over",
        Stage.CANCELLED: "was cancelled",
    }[tournament.stage]
    return f"{title(tournament)} {stage}."


def too_late_to_enter(tournament: Tournament) -> str:
    if tournament.format is Format.SWISS:
        return f"{title(tournament)} is in its last round, so a latecomer would have no game."
    return f"{title(tournament)} has already started, and only a Swiss takes latecomers."


def full(most: int) -> str:
    return f"It is full: a tournament takes {most} players."


def too_few(players: int) -> str:
    return f"It takes at least 2 players, and {'only one has' if players else 'nobody has'} joined."


def joined(tournament: Tournament, person: Person, needs_private_chat: bool) -> Text:
    advice = " Send me /start in private, and your boards will come there." * needs_private_chat
    return spans(t"{phrases.name(person)}, you are in {title(tournament)}.{advice}")


def left(tournament: Tournament, person: Person, opponents: Sequence[Person] = ()) -> Text:
    winner = t" {called(tournament, opponents)} wins their game." if opponents else ""
    return spans(t"{phrases.name(person)} has left {title(tournament)}.{winner}")


def really_leave(tournament: Tournament, person: Person) -> Text:
    return spans(
        t"{phrases.name(person)}, leave {title(tournament)} for good? You would lose any game in hand."
    )


def fewer_rounds(tournament: Tournament, players: int, rounds: int) -> Text:
    length = phrases.counted(rounds, "round")
    return spans(t"With {players} players, {title(tournament)} has {length}: nobody meets twice.")


def start_missed(tournament: Tournament, organiser: Person) -> Text:
    return spans(
        t"{called(tournament, [organiser])}, {title(tournament)} cannot start with fewer than 2 players. "
        t"Entries stay open: press Start when there are enough."
    )


def expired(tournament: Tournament, organiser: Person) -> Text:
    return spans(
        t"{called(tournament, [organiser])}, {title(tournament)} is closed: "
        t"nobody joined or started it for {phrases.duration(LONGEST_IDLE)}."
    )


def dropped(tournament: Tournament, person: Person) -> Text:
    return spans(
        t"{called(tournament, [person])} missed two rounds in a row, and is withdrawn from "
        t"{title(tournament)}. {Code('/tournament join')} asks to come back."
    )


def game_begins(
    tournament: Tournament, pairing: Pairing, record: GameRecord, pings: set[Side], opening: list[str]
) -> Text:
    first, second = (
        Mention(record.person(side)) if side in pings else phrases.player(record, side)
        for side in (record.challenger, record.challenger.other)
    )
    is_tie_break = tournament.format is Format.KNOCKOUT and pairing.leg >= tournament.legs
    leg = ", tie-break" if is_tie_break else ", return game" * bool(pairing.leg)
    return lines(
        t"{round_name(tournament, pairing.round)}{leg}: {first} v {second}",
        t"Balloted opening: {' '.join(opening)}" if opening else None,
    )


def both_ready(record: GameRecord, waiting: Side) -> Text:
    """The board pings the mover. Whoever was ready first may have looked away since."""
    if waiting is record.game.to_move:
        return spans("Both are ready.")
    return spans(t"Both are ready, and the game has begun. {Mention(record.person(waiting))} moves second.")


def played_in(record: GameRecord, thread: Chat) -> Text:
    return spans(t"Game #{record.id} is played in {Place(thread, 'its own thread')}.")


def reminder(record: GameRecord, sides: list[Side], now: float) -> Text:
    who = tuple(span for side in sides for span in (Mention(record.person(side)), ", "))
    deed = "press Ready" if record.absent else "make your first move"
    stake = "your place in the queue" if record.queue_id else f"game #{record.id}"
    return spans(t"{who}{deed}, or you forfeit {stake} {captions.countdown(record, now) or ''}.")
