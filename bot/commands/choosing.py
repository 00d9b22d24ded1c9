"""Which game a command means."""

import re

from bot.commands.context import Context
from bot.commands.registry import Option, button, run
from bot.keyboards import MOST_CHOICES, arrange, payload
from bot.reply import PAYLOAD_BYTES, Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, refusals
from rules.clocks import MINUTE
from storage import chats, finding, games
from storage.records import GameRecord, Status

GAME_NUMBER = re.compile(r"(?:#+|\bgame\s+#?)([0-9]{1,15})\b", re.IGNORECASE)


def game_meant(context: Context, command: Command, *, watching: bool = False) -> tuple[GameRecord, str]:
    """The game, and the command's other words. It is never chosen by what would be legal in it."""
    db, chat, about = context.tx.db, context.request.chat, context.request.about
    words = GAME_NUMBER.sub(" ", command.words, count=1).strip()
    if named := GAME_NUMBER.search(command.words):
        return context.load(int(named[1]), in_private=watching), words
    if about and (message := chats.find_message(db, chat, about)):
        return context.load(message.game_id), words
    ids, in_doubt = _own_games(context), False
    # Telegram dates a message to the second.
    seen = chats.game_last_posted(db, chat, before=context.request.at + 1) if ids else None
    if seen and seen in ids:
        if chat.private:
            ids = sorted({seen} | _displaced(context, ids))
    elif seen and not watching:
        in_doubt = _has_just_ended(context, seen)
    if watching and not ids:
        going_on = {
            *finding.last_shown(db, chat, Status.PLAYING, MOST_CHOICES),
            *context.tournament_games(own=False),
        }
        ids = context.tournament_games() or sorted(going_on) or finding.last_shown(db, chat, Status.OVER)
    if not ids:
        raise Refusal(refusals.NO_GAME)
    if len(ids) == 1 and not in_doubt:
        return context.load(ids[0]), words
    records = [context.load(game_id) for game_id in ids[-MOST_CHOICES:]]
    buttons = [
        Button(
            labels.game(record, context.player),
            payload("in", record.id, record.revision, context.player.id, command.name, words),
        )
        for record in records
    ]
    fitting = [button for button in buttons if len(button.payload.encode()) <= PAYLOAD_BYTES]
    raise Refusal(refusals.which_game(command.name, words, ids[-1]), arrange(fitting))


@button("in")
def run_in_game(
    context: Context, game_id: int, revision: int, asker: int, name: str, words: str
) -> Reply | None:
    if asker != context.player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    if (record := context.load(game_id)).revision != revision:
        raise Refusal(refusals.stale(record))
    return run(context, Command(name, f"#{game_id} {words}"))


def _displaced(context: Context, ids: list[int]) -> set[int]:
    """The game that they last called up, if it still waits for them: a later board may have come unasked."""
    called_up = chats.game_last_posted(context.tx.db, context.request.chat, context.tx.now, asked_for=True)
    record = games.load(context.tx.db, called_up) if called_up and called_up in ids else None
    return {record.id} if record and record.wants(context.player) else set()


def _has_just_ended(context: Context, game_id: int) -> bool:
    """Whether a late move for that game could land in another."""
    record = games.load(context.tx.db, game_id)
    is_theirs = record is not None and record.side_of(context.player) is not None
    return bool(
        is_theirs and record and record.game.outcome and context.request.at < (record.ended_at or 0) + MINUTE
    )


def _own_games(context: Context) -> list[int]:
    chat = context.request.chat
    return finding.of_player(context.tx.db, context.player.id, Status.PLAYING, None if chat.private else chat)


def _suggest_games(context: Context, _: Command, typed: str) -> list[tuple[str, str]]:
    records = (context.load(game_id) for game_id in _own_games(context)[-MOST_CHOICES:])
    choices = ((labels.game(record, context.player), str(record.id)) for record in records)
    return [choice for choice in choices if typed.lower() in choice[0].lower()]


GAME = Option("game", "The game's number, if you have several here", suggest=_suggest_games, prefix="#")
