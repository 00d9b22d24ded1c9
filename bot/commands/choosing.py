"""Which game a command means."""

import re

from bot.commands.context import Context
from bot.commands.registry import COMMANDS, Option, button, run
from bot.keyboards import MOST_CHOICES, arrange, payload
from bot.reply import PAYLOAD_BYTES, Button, Refusal, Reply
from bot.request import Command
from bot.wording import labels, refusals
from rules.clocks import MINUTE
from storage import chats, finding, games
from storage.chats import Posted
from storage.records import GameRecord, Status

GAME_NUMBER = re.compile(r"(?:#+|\bgame\s+#?)([0-9]{1,15})\b", re.IGNORECASE)


def game_pointed_at(
    context: Context, command: Command, watching: bool = False
) -> tuple[GameRecord | None, str]:
    """The game that the command names or replies to, and its other words."""
    request, words = context.request, GAME_NUMBER.sub(" ", command.words, count=1).strip()
    if named := GAME_NUMBER.search(command.words):
        return context.load(int(named[1]), in_private=watching), words
    message = chats.find_message(context.tx.db, request.chat, request.about) if request.about else None
    return (context.load(message.game_id) if message else None), words


def game_meant(
    context: Context, command: Command, *, watching: bool = False, moving: bool = False
) -> tuple[GameRecord, str]:
    """The game, and the command's other words. It is never chosen by what would be legal in it."""
    record, words = game_pointed_at(context, command, watching)
    if record:
        return record, words
    db, chat, ids = context.tx.db, context.request.chat, own_games(context)
    if watching and not ids:
        ids = context.tournament_games() or games_here(context) or finding.last_shown(db, chat, Status.OVER)
    if not ids and (elsewhere := context.tournament_games()):
        record = context.load(elsewhere[0])
        raise Refusal(refusals.played_elsewhere(record, record.seats[context.side_in(record)].chat.private))
    if not ids:
        raise Refusal(refusals.NO_GAME)
    # Telegram dates a message to the second.
    posted = chats.latest_messages(db, chat, before=context.request.at + 1)
    shown = dict.fromkeys(message.game_id for message in posted if message.game_id in ids)
    ids = list(shown | dict.fromkeys(ids))
    guess = context.load(ids[0])
    if (watching and (chat.private or len(ids) == 1)) or _is_certain(context, guess, ids, posted, moving):
        return guess, words
    records = [record for record in map(context.load, ids) if not moving or _is_turn_in(context, record)]
    if not records:
        raise Refusal(refusals.NOT_YOUR_TURN_ANYWHERE)
    raise which_game(context, command.name, words, records)


def _is_certain(
    context: Context, guess: GameRecord, ids: list[int], posted: list[Posted], moving: bool
) -> bool:
    """The game last shown is meant, unless anything else may have the sender's attention."""
    request = context.request
    if moving and request.about and not context.is_tap:
        return False  # It replies to something that is no game.
    if posted and posted[0].game_id not in ids and _has_just_ended(context, posted[0].game_id):
        return False
    if len(ids) == 1:
        return True
    if not request.chat.private:
        is_called_up = posted and posted[0][:3] == (guess.id, guess.revision, True)
        return bool(is_called_up) and _is_turn_in(context, guess)
    chosen = next((post for post in posted if post.called_up and post.at >= context.player.noticed_at), None)
    if chosen and chosen.game_id != guess.id and guess.is_slow:
        return False
    rivals = map(context.load, _in_view(ids, posted, chosen) - {guess.id})
    return not any(not moving or _is_turn_in(context, rival) for rival in rivals)


def _in_view(ids: list[int], posted: list[Posted], chosen: Posted | None) -> set[int]:
    """The game that they last called up or moved in, and any that has come since. A notice may be of any."""
    since = posted[: posted.index(chosen) + 1] if chosen else []
    return {post.game_id for post in since}.intersection(ids) or set(ids)


def _is_turn_in(context: Context, record: GameRecord) -> bool:
    return record.side_of(context.player) is record.game.to_move


def _has_just_ended(context: Context, game_id: int) -> bool:
    """Whether a late move for that game could land in another."""
    record = games.load(context.tx.db, game_id)
    if not record or record.status is not Status.OVER or record.side_of(context.player) is None:
        return False
    return context.request.at < (record.ended_at or 0) + MINUTE


def which_game(context: Context, name: str, words: str, records: list[GameRecord]) -> Refusal:
    """The question, with the best guess first."""
    kind = "admin-in" if context.request.admin and COMMANDS[name.lower()].for_admins else "in"
    buttons = [
        Button(
            labels.game(record, context.player),
            payload(kind, record.id, record.revision, context.player.id, name, words),
        )
        for record in records[:MOST_CHOICES]
    ]
    fitting = [button for button in buttons if len(button.payload.encode()) <= PAYLOAD_BYTES]
    return Refusal(refusals.which_game(name, words, records[0].id), arrange(fitting))


@button("in")
@button("admin-in", for_admins=True)
def run_in_game(
    context: Context, game_id: int, revision: int, asker: int, name: str, words: str
) -> Reply | None:
    # An onlooker may have had no id of their own yet, since a refusal stores nothing.
    if asker != context.player.id and (name not in COMMANDS or COMMANDS[name].needs_player):
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    if (record := context.load(game_id)).revision != revision:
        raise Refusal(refusals.stale(record))
    return run(context, Command(name, f"#{game_id} {words}"))


def own_games(context: Context) -> list[int]:
    chat = context.request.chat
    return finding.of_player(context.tx.db, context.player.id, Status.PLAYING, None if chat.private else chat)


def games_here(context: Context) -> list[int]:
    shown = finding.last_shown(context.tx.db, context.request.chat, Status.PLAYING, MOST_CHOICES)
    return list(dict.fromkeys([*shown, *context.tournament_games(own=False)]))[:MOST_CHOICES]


def _suggest_games(context: Context, command: Command, typed: str) -> list[tuple[str, str]]:
    spec, ids = COMMANDS[command.name], own_games(context)[-MOST_CHOICES:]
    if not spec.needs_player or (spec.for_admins and context.request.admin):
        ids += games_here(context)
    records = map(context.load, dict.fromkeys(ids))
    choices = ((labels.game(record, context.player), str(record.id)) for record in records)
    return [choice for choice in choices if typed.lower() in choice[0].lower()]


GAME = Option("game", "The game's number, if you have several here", suggest=_suggest_games, prefix="#")
