"""The chats that show a game, and in which of them a player can be reached."""

from dataclasses import replace

from bot.jobs import Transaction
from rules.game import Side
from storage import games
from storage.records import GameRecord, LiveBoard
from storage.values import Chat


def follow_in(tx: Transaction, record: GameRecord, chat: Chat) -> LiveBoard:
    """Have this chat show the game from now on."""
    board = record.boards.get(chat)
    if board is None or not board.reachable:
        board = replace(board, reachable=True) if board else LiveBoard(chat)
        games.save_board(tx.db, record, board)
    return board


def drop_unseated_chats(tx: Transaction, record: GameRecord) -> None:
    """Whoever only looked at a challenge does not get to follow the game."""
    for chat in record.boards.keys() - {seat.chat for seat in record.seats.values()}:
        games.remove_board(tx.db, record, chat)


def chat_to_reach(record: GameRecord, side: Side, shared_first: bool = False) -> Chat:
    """Where the player plays, or failing that another chat of theirs that shows the game."""
    seat = record.seats[side]
    shared = [chat for chat in record.boards if not chat.private and chat.platform == seat.chat.platform]
    theirs = (*(shared if shared_first else ()), seat.chat, seat.player.person.private_chat, *shared)
    return next(
        (chat for chat in theirs if chat in record.boards and record.boards[chat].reachable), seat.chat
    )
