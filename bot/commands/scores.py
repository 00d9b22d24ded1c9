"""Which recorded game a command means, and whether the sender may see it."""

import re

from bot.commands.context import Context
from bot.commands.registry import Option
from bot.reply import Refusal
from bot.request import Command
from bot.score import Score
from bot.wording import archive as wording
from storage import archive, chats, finding, history, imports
from storage.imports import Import, Reading
from storage.records import Status


class ScoreOption(Option):
    """Marks a command that works on a recorded game."""


SCORE = ScoreOption("game", "A game's number, or an import's such as i7. Else your latest here", prefix="#")

_REFERENCE = r"(?P<game>[0-9]{1,15})|i(?P<file>[0-9]{1,15})(?:\.(?P<record>[0-9]{1,6}))?"
# Among other words a reference must be marked, or it could be part of a position.
_NAMED = re.compile(rf"(?:^(?=\S+$)|(?<!\S)(?:#+|game\s+#*|(?=i)))(?P<all>{_REFERENCE})(?!\S)", re.IGNORECASE)


def score_meant(context: Context, command: Command, *, unfinished: bool = False) -> tuple[Score, str]:
    """The game or import that is named or replied to, else the sender's latest here; and the other words."""
    reference, words = split_reference(command.words)
    return load_score(context, reference or implied(context, unfinished), unfinished=unfinished), words


def split_reference(words: str) -> tuple[str | None, str]:
    named = _NAMED.search(words := words.strip())
    return named["all"].lower() if named else None, _NAMED.sub(" ", words, count=1).strip()


def implied(context: Context, unfinished: bool = False) -> str:
    db, chat, about = context.tx.db, context.request.chat, context.request.about
    if about and (slot := slot_pressed(context)):
        return slot.split(":")[1]
    if about and (message := chats.find_message(db, chat, about)):
        return str(message.game_id)
    here = None if chat.private else chat
    # A game that is still going on counts from its latest board.
    playing = finding.of_player(db, context.player.id, Status.PLAYING, here) + context.tournament_games()
    dated = [
        (max((board.shown_at for board in context.load(game_id).boards.values()), default=0), str(game_id))
        for game_id in playing
        if unfinished
    ]
    for result in history.latest(
        db, history.Scope(context.player.id, here.key if here else history.ANYWHERE), 1
    ):
        dated.insert(0, (result.ended_at, str(result.game_id)))
    own = imports.of_player(db, context.player.id)
    dated += [(file.at, f"i{file.id}") for file in reversed(own) if chat.private or file.chat == chat.key]
    if not dated:
        raise Refusal(wording.still_going(playing[-1]) if playing else wording.NOTHING_RECORDED)
    return max(reversed(dated), key=lambda pair: pair[0])[1]


def load_score(context: Context, reference: str, *, unfinished: bool = False) -> Score:
    """The reference may come from a payload, so it may be anything."""
    found = re.fullmatch(_REFERENCE, reference)
    if not found:
        raise Refusal(wording.not_a_reference(reference))
    if found["game"]:
        record = context.load(int(found["game"]), in_private=True)
        if record.status is Status.PLAYING and not unfinished:
            raise Refusal(wording.still_going(record.id))
        if record.status not in (Status.PLAYING, Status.OVER):
            raise Refusal(wording.never_began(record.id))
        return Score.of_game(context.tx.db, record)
    file = load_import(context, int(found["file"]))
    if not found["record"] and file.records > 1:
        raise Refusal(wording.which_record(file))
    number = int(found["record"] or 1)
    readings = load_readings(context, file, number)
    if len(readings) > 1:
        raise Refusal(wording.variant_unsettled(file, number))
    return Score.of_reading(file.id, readings[0])


def load_import(context: Context, import_id: int) -> Import:
    """An import is visible in the chat where it was made, and to its owner."""
    file = imports.load(context.tx.db, import_id)
    if file and (file.chat == context.request.chat.key or file.player_id == context.player.id):
        return file
    raise Refusal(wording.no_such_import(import_id))


def load_readings(context: Context, file: Import, number: int) -> list[Reading]:
    if not 1 <= number <= file.records:
        raise Refusal(wording.no_such_record(file))
    readings = imports.readings_of(context.tx.db, file.id, number, number)
    if not readings[0].play:
        raise Refusal(wording.unreadable(readings[0]))
    return readings


def slot_pressed(context: Context) -> str | None:
    about = context.request.about
    slot = archive.slot_of(context.tx.db, context.request.chat, about) if about else None
    return slot if slot and slot.startswith("score:") else None
