"""Looking at a game: /board and /fen."""

from dataclasses import replace

from bot.commands.choosing import GAME, game_meant
from bot.commands.context import Context
from bot.commands.registry import Option, command
from bot.following import follow_in
from bot.jobs import ShowBoard
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.styles import with_text_board
from bot.text import Code
from bot.views import view_of
from bot.wording import captions, refusals
from bot.wording.tournaments import played_in
from rules.fen import write_fen
from storage import games, pairings, tournaments
from storage.records import GameRecord, Status

_STYLE = Option("style", "Text uses almost no data", choices=(("Picture", "picture"), ("Text", "text")))


@command("board", "Bring the board back, as a picture or as text", _STYLE, GAME, needs_player=False)
def board(context: Context, command: Command) -> Reply | None:
    record, words = game_meant(context, command, watching=True)
    if context.request.chat not in record.boards and not context.request.is_private:
        return _glimpse(context, record, words.lower())
    live = follow_in(context.tx, record, context.request.chat)
    if style := words.lower():
        if style not in ("picture", "text"):
            raise Refusal(refusals.unknown_style(words))
        context.side_in(record)
        games.save_board(context.tx.db, record, replace(live, style=style))
    context.tx.queue(
        live.chat, ShowBoard(record.id, record.revision, fresh=True, asked_for=True, by=context.player.id)
    )
    return None


def _glimpse(context: Context, record: GameRecord, style: str) -> Reply:
    """A game that is played elsewhere is shown once, and does not go on to spend this chat's messages."""
    if record.status not in (Status.PLAYING, Status.OVER):
        raise Refusal(refusals.no_such_game(record.id))
    tx, chat = context.tx, context.request.chat
    threads = (
        pairings.threads(tx.db, tournaments.load(tx.db, record.tournament_id)) if record.tournament_id else {}
    )
    link = played_in(record, threads[record.id]) if record.id in threads else ()
    still = Reply(
        captions.caption(record, chat, tx.now, set(), link), picture=view_of(record.game), private=True
    )
    return with_text_board(still) if style == "text" else still


@command("fen", "Print the position", GAME, needs_player=False)
def fen(context: Context, command: Command) -> Reply:
    game = game_meant(context, command, watching=True)[0].game
    return Reply((Code(write_fen(game.variant.board, game.position)),))
