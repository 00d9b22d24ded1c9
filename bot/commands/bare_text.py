"""Text that is no command: a move, a huff, or chatter that gets no answer."""

import re
from contextlib import suppress

from bot.commands.choosing import game_meant, game_pointed_at
from bot.commands.context import Context
from bot.commands.huffing import huff, huff_in
from bot.commands.moving import move, undecorated
from bot.commands.puzzles import answer_if_meant
from bot.commands.registry import COMMANDS
from bot.keyboards import move_buttons
from bot.offers import HUFF
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.text import spans
from bot.wording import phrases, refusals
from rules.errors import IllegalMove, RulesError
from rules.game import Game
from rules.moves import Move
from rules.notation import read_move
from rules.spelling import read_spelling, tidy
from rules.variants import TEN
from storage.records import GameRecord, Status

_HUFF = re.compile(r"(?:huff\s*|h(?=\d))([a-j]?\d\d?)?[!. ]*")
_MOST_WORDS_IN_A_MOVE = 8


def play_typed(context: Context, typed: str) -> Reply | None:
    request, text = context.request, undecorated(typed)
    asks_huff = _HUFF.fullmatch(tidy(text) or "huff" * (HUFF in typed))
    if asks_huff:
        return None if request.anonymous else _huff(context, asks_huff[1] or "", "huff" in tidy(text))
    if not _is_move(text):
        if request.chat.private and (word := tidy(text)) in COMMANDS:
            raise Refusal(refusals.needs_slash(word))
        return None if request.anonymous else _ask_if_meant(context, text)
    if request.anonymous:
        raise Refusal(refusals.anonymous(can_tap=False))
    command = Command("move", text)
    if answer := answer_if_meant(context, command):
        return answer
    record, _ = game_pointed_at(context, command)
    if record and record.side_of(context.player) is None and not _legal(record.game, text):
        return None  # An onlooker's "2-0" or "10:30".
    return move(context, command)


def _huff(context: Context, square: str, in_words: bool) -> Reply | None:
    """Onlookers shout “huff” too, and a 🔥 is mostly applause."""
    if square and (answer := answer_if_meant(context, Command("huff", square))):
        return answer
    record = _game_to_move_in(context)
    if record and (in_words or record.game.position.liable):
        huff_in(context, record, square)
    elif in_words and context.request.chat.private:
        huff(context, Command("huff", square))
    return None


def _ask_if_meant(context: Context, text: str) -> Reply | None:
    """A legal move followed by words, from the player whose turn it is, is worth a question."""
    words = tidy(text).split()
    for count in range(min(len(words) - 1, _MOST_WORDS_IN_A_MOVE), 0, -1):
        if _is_move(start := " ".join(words[:count]).rstrip(",;")):
            record = None if phrases.UNITS.match(words[count]) else _game_to_move_in(context)
            if record and (meant := _legal(record.game, start)):
                (play,) = move_buttons(record, [meant], record.game.moves())
                question = spans(refusals.did_you_mean(play.label))
                return Reply(question, ((play,),), private=True, game_id=record.id)
            break
    return None


def _game_to_move_in(context: Context) -> GameRecord | None:
    with suppress(Refusal):
        record, _ = game_meant(context, Command("move"), moving=True)
        if record.status is Status.PLAYING and record.side_of(context.player) is record.game.to_move:
            return record
    return None


def _is_move(text: str) -> bool:
    try:
        return read_spelling(TEN, text) is not None
    except IllegalMove:
        return True


def _legal(game: Game, text: str) -> Move | None:
    with suppress(RulesError):
        return read_move(game.variant, game.position, text)
    return None
