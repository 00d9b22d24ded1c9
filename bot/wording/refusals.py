"""Why a request changed nothing."""

from difflib import get_close_matches

from bot.text import Code, StartLink, Wording, lines
from bot.wording import phrases
from rules.variants import BY_ANY_NAME
from storage.records import GameRecord, Status

OUR_FAULT = "Something went wrong on my side, and nothing was changed. Please try again."
UNKNOWN_BUTTON = "That is not a button I know. Send /board for a fresh one."
NO_GAME = "You have no game going here. Start one with /play, or name one by its number."
NOT_YOUR_TURN_ANYWHERE = "It is not your turn in any game here."
ANSWERED_IN_PRIVATE = "I have answered in our private chat."
PESTERING = "You have challenged them three times already. Wait for an answer, or cancel one."
NEEDS_CODE = "That invitation is for whoever holds its code."
OPPONENT_GONE = "Your opponent has left for good."
NOTHING_TO_UNDO = "You have made no move to take back."
STILL_WORKING = "I am still working on your earlier requests. Ask again when they are done."
NOT_YOUR_QUESTION = "That question was put to someone else."
NO_MOVE_GIVEN = "Which move? Give its two squares after /move."
NOT_PAUSED = "The game is not paused."
WHICH_HUFF = "More than one piece could have captured. Which do you huff?"
TOO_LATE_TO_ABORT = "Both of you have moved, so it is too late to abort. You can offer a /draw or /resign."
CHALLENGED_SELF = "You cannot challenge yourself."
OWN_CHALLENGE = "That is your own challenge. It is for your opponent to accept."
NOT_YOUR_CHALLENGE = "Only the challenger, or the person challenged, can cancel it."
UNKNOWN_CODE = (
    "That code opens no challenge. It may have been accepted, cancelled or mistyped, or have expired."
)
ALREADY_DECIDED = "That position is already decided, so there is nothing to play."


def unknown_command(name: str) -> Wording:
    return t"There is no command “{phrases.clipped(name)}”. See /help."


def private_only(command: str) -> Wording:
    return t"That is for your eyes only, so ask me in private: {StartLink(command)}"


def say_it_in_private(command: str) -> Wording:
    return t"That is for your eyes only, so send the same /{command} to me in private: {StartLink('help')}"


def flooding(most: int) -> Wording:
    return (
        t"That is over {most} commands in a minute, so I will ignore more until the next. Moves still work."
    )


def rule_instead(record: GameRecord) -> Wording:
    return (
        t"That is a tournament game. To decide it, on the record: {Code(f'/tournament correct #{record.id}')}"
    )


def only_against_computer(command: str) -> Wording:
    return t"/{command} works only against the computer."


def needs_slash(name: str) -> Wording:
    return t"To do that, send /{name}."


def unknown_level(level: int) -> Wording:
    return t"There is no level {level}. They run from 1, the easiest, to 8."


def too_long(most: int) -> Wording:
    return t"That is too long: a command may have up to {most} characters."


def anonymous(can_tap: bool) -> Wording:
    way = "Tap below to go on under your own name." if can_tap else "Use the buttons, which show who you are."
    return t"You are posting anonymously, so I cannot tell who you are. {way}"


def unknown_word(word: str) -> Wording:
    close = get_close_matches(word[:40], BY_ANY_NAME, n=1)
    return lines(
        t"“{phrases.clipped(word)}” is not a variant, a clock or a mention of a player.",
        t"Did you mean {Code(close[0])}?" if close else "/variants lists the games.",
        None if close else "To challenge someone, @mention them, or send /play as a reply to their message.",
        t"For example: {Code('/play english 5+3 first')}",
    )


def unknown_style(word: str) -> Wording:
    return t"“{phrases.clipped(word)}” is not a style. Use {Code('/board picture')} or {Code('/board text')}."


def named_twice(kind: str) -> Wording:
    return t"You named more than one {kind}. Choose one."


def too_many_challenges(most: int) -> Wording:
    return t"You already have {most} challenges waiting. Cancel one, or wait for an answer."


def challenge_is_for(name: str) -> Wording:
    return t"This challenge is for {phrases.clipped(name)}. Start your own with /play."


def challenge_closed(record: GameRecord) -> Wording:
    fates = {Status.CANCELLED: "was cancelled", Status.EXPIRED: "has expired"}
    return (
        t"That challenge {fates.get(record.status, 'has already been accepted')}. Start another with /play."
    )


def rematch_began(rematch: GameRecord) -> Wording:
    return t"The rematch has already begun: it is game #{rematch.id}."


def no_such_game(game_id: int) -> Wording:
    return t"There is no game #{game_id} in this chat."


def played_elsewhere(record: GameRecord, in_private: bool) -> Wording:
    place = "our private chat" if in_private else "its own thread"
    return t"Your game #{record.id} is in {place}, so send that there. {Code('/tournament game')} finds it."


def which_game(command: str, words: str, example: int) -> Wording:
    typed = " ".join(filter(None, (f"/{command}", f"#{example}", phrases.clipped(words))))
    return t"Which game do you mean? Next time, reply to its board or name it: {Code(typed)}"


def not_a_player(record: GameRecord) -> Wording:
    return t"You are not playing in game #{record.id}. Start your own with /play."


def not_playing(record: GameRecord) -> Wording:
    return t"Game #{record.id} {'is over' if record.status is Status.OVER else 'has not begun'}."


def stale(record: GameRecord) -> Wording:
    return (
        t"That button is out of date: game #{record.id} has moved on. Use the latest board, or send /board."
    )


def move_is_in(move: str) -> Wording:
    return t"Your move {move} is in. The board will show it in a moment."


def did_you_mean(move: str) -> Wording:
    return t"I took that for talk. Did you mean to play {move}?"


def too_late(record: GameRecord) -> Wording:
    return t"Too late: the time for {phrases.player(record, record.game.to_move)} to move had run out."


def not_your_turn(record: GameRecord) -> Wording:
    return t"It is not your turn: {phrases.player(record, record.game.to_move)} is to move in #{record.id}."


def no_piece_of_yours(square: str) -> Wording:
    return t"You have no piece on {square}."


def where_to(square: str) -> Wording:
    return t"Where does the piece on {square} go? Tap its move."


def which_route(reason: str, routes: list[str]) -> Wording:
    return t"{reason} Which do you mean: {phrases.either(routes)}?"


def illegal(reason: str, legal: list[str], most: int) -> Wording:
    listed = ", ".join(legal[:most]) + f" and {len(legal) - most} more" * (len(legal) > most)
    return lines(reason, t"You can play {listed}." if legal else None)
