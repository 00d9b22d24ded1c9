"""News about a game, on its board or beside it."""

from bot.text import Code, Mention, Text, spans
from bot.wording import phrases
from rules.game import Action, Ending, Side
from rules.variants import Variant
from storage.records import GameRecord
from storage.values import Person

TAKEN_BACK = spans("Your move is taken back.")
NO_FILES = spans("I may not send pictures or files here, so this comes without its own.")
PAUSE_OVER = spans("The pause is over, and the clock is running again.")
SENT_HERE_INSTEAD = spans("I cannot post where this game was being played, so here is its board.")
NOT_DELIVERED = spans("I could not send this to your opponent, so please pass it on yourself.")
NO_PICTURES = spans(t"I may not send pictures here. Once an admin allows it, send {Code('/board picture')}.")


def back_after(seconds: float, paused: bool) -> Text:
    clock = "No time was charged." if paused else "No time was charged, and this turn starts again."
    return spans(t"Sorry, I was out of reach for {phrases.duration(seconds)}. {clock}")


def compiling(variant: Variant) -> Text:
    return spans(t"I am compiling my engine for {variant.name}. That happens once, and takes under a minute.")


def hint(action: Action) -> Text:
    advice = {"move": f"play {action.text}", "huff": f"huff {action.text[1:]}", "force": "force the capture"}
    return spans(t"Hint: I would {advice[action.kind]}.")


def declined_capture(record: GameRecord, missed: str) -> Text:
    """Of the game as it stands before the huff."""
    played = record.game.last[-1]
    return spans(t"{phrases.player(record, played.side)} played {played.text} instead of {missed}.")


def reopened(old: GameRecord) -> Text:
    return spans(t"Your move is taken back. Game #{old.id} stays as it ended, and this one goes on from it.")


def resumed(record: GameRecord) -> Text:
    return spans(t"The game is on again, {Mention(record.person(record.game.to_move.other))}.")


def stopped_by(admin: Person) -> Text:
    return spans(t"{phrases.name(admin)}, an admin here, stopped this game.")


def draw_offer(record: GameRecord, to: Side, ping: bool) -> Text:
    who = Mention(record.person(to)) if ping else phrases.player(record, to)
    return spans(
        t"{who}, {phrases.player(record, to.other)} offers you a draw in game #{record.id}. "
        t"Making a move declines it."
    )


def draw_offer_closed(record: GameRecord) -> Text:
    outcome = record.game.outcome
    if outcome and outcome.ending is Ending.AGREEMENT:
        return spans(t"The draw offer in game #{record.id} was accepted.")
    return spans(t"The draw offer in game #{record.id} {'ended with the game' if outcome else 'has lapsed'}.")


def draw_offered(record: GameRecord, side: Side) -> Text:
    return spans(t"Your draw offer has gone to {phrases.player(record, side.other)}.")


def draw_declined(record: GameRecord, side: Side) -> Text:
    return spans(t"{phrases.player(record, side)} declined the draw. Game #{record.id} goes on.")


def really_resign(record: GameRecord, side: Side) -> Text:
    me, opponent = phrases.player(record, side), phrases.player(record, side.other)
    return spans(t"{me}, resign game #{record.id}? {opponent} would win.")


def resigned(record: GameRecord, side: Side) -> Text:
    return spans(t"{phrases.player(record, side)} resigned game #{record.id}.")


def plays_on(record: GameRecord, side: Side) -> Text:
    return spans(t"{phrases.player(record, side)} plays on in game #{record.id}.")
