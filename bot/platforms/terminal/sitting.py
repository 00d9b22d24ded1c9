"""`draughts-bot play`: begin or resume a game, and play until the input ends."""

import io
import secrets
import sys

from rich.console import Console

from bot import referee
from bot.commands.starting import create, face_computer
from bot.commands.terms import Terms
from bot.jobs import ShowBoard, Transaction
from bot.platforms.terminal import wording
from bot.platforms.terminal.platform import Terminal
from bot.platforms.terminal.requests import PLATFORM, PLAYER, person
from bot.service import Service
from bot.time import Time
from rules.game import Side
from storage import finding, games, players
from storage.database import Db, open_database
from storage.records import Seat
from storage.values import Chat


async def play_in_terminal(database_url: str, terms: Terms, resume: bool) -> None:
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=not sys.stdout.isatty())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    async with open_database(database_url) as database:
        unfinished = await database.read(_unfinished) if resume else None
        time = Time()
        terminal = Terminal(
            unfinished[0].platform if unfinished else f"{PLATFORM}/{secrets.token_hex(4)}", console, time
        )
        console.print(wording.banner(str(database.address), resumed=bool(unfinished)), style="dim")
        async with Service(terminal, database, time) as service:
            await service.transact(
                lambda tx: tx.queue(*unfinished) if unfinished else _begin(tx, terms, terminal.chat)
            )
            await terminal.serve(service)


def _unfinished(db: Db) -> tuple[Chat, ShowBoard] | None:
    game_id = finding.last_unfinished(db, f"{PLATFORM}/")
    record = games.load(db, game_id) if game_id else None
    return (next(iter(record.boards)), ShowBoard(record.id, record.revision, fresh=True)) if record else None


def _begin(tx: Transaction, terms: Terms, chat: Chat) -> None:
    game = terms.game
    if terms.level:
        face_computer(tx, terms, Seat(players.enrol(tx.db, PLAYER), chat))
        return
    seats = {side: Seat(players.enrol(tx.db, person(game.variant.sides[side])), chat) for side in Side}
    referee.begin(tx, create(tx, terms, seats[game.to_move], seats[game.to_move.other]))
