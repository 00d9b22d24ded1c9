"""Moves, typed or tapped."""

from unicodedata import category

from bot import referee
from bot.commands.choosing import GAME, game_meant
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.commands.rounds import go_on
from bot.jobs import Say, Selection, ShowBoard
from bot.keyboards import (
    MOST_CHOICES,
    arrange,
    asks_piece_first,
    labelled,
    move_buttons,
    move_key,
    payload,
    piece_of,
    pieces_to_offer,
)
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.wording import correspondence, labels, notices, refusals
from bot.wording.lines import written
from rules.errors import AmbiguousMove, IllegalMove, MalformedMove
from rules.game import Game
from rules.illegal import why_stuck
from rules.moves import Move
from rules.notation import read_move
from rules.paths import write_move
from rules.spelling import tidy
from storage.records import GameRecord, Status

_EMOJI = ("So", "Sk", "Mn", "Cf")  # Symbols, skin tones, and what joins them.


def undecorated(text: str) -> str:
    """Without emoji, and with the dash that a phone's keyboard may give as an underscore."""
    kept = (
        letter if tidy(letter) in ("x", "-") or category(letter) not in _EMOJI else " " for letter in text
    )
    return "".join(kept).replace("_", "-").strip()


def _suggest_moves(context: Context, command: Command, typed: str) -> list[tuple[str, str]]:
    record, _ = game_meant(context, command, moving=True)
    game, typed = record.game, tidy(typed).replace("x", "-").replace(" ", "-")
    if record.status is not Status.PLAYING or context.side_in(record) is not game.to_move:
        return []
    moves = game.moves()
    pieces = pieces_to_offer(game, moves)
    if (asks_piece_first(game) or len(moves) > MOST_CHOICES) and typed.partition("-")[0] not in pieces:
        return [(f"{piece}-…", piece) for piece in pieces if piece.startswith(typed)]
    shown = [m for m in moves if not asks_piece_first(game) or piece_of(game, m) == typed.partition("-")[0]]
    longer = [(f"{piece}-…", piece) for piece in pieces if asks_piece_first(game) and piece[:-1] == typed]
    return [
        (label, label)
        for label, _ in labelled(game, shown, moves)
        if label.replace("x", "-").startswith(typed)
    ] + longer


@command(
    "move",
    "Make a move",
    Option("move", "Like 32-28", suggest=_suggest_moves, required=True),
    GAME,
)
def move(context: Context, command: Command) -> Reply | None:
    record, text = game_meant(context, command, moving=True)
    game, text = context.take_turn(record), undecorated(text)
    board, moves = game.variant.board, game.moves()
    if square := board.named.get(tidy(text).rstrip("-…. ")):
        if not square & game.position.own:
            raise Refusal(refusals.no_piece_of_yours(board.names[square]))
        choices = move_buttons(record, _moves_of(game, board.names[square]), moves)
        raise Refusal(refusals.where_to(board.names[square]), arrange(choices[:MOST_CHOICES]))
    try:
        chosen = read_move(game.variant, game.position, text)
    except AmbiguousMove as error:
        routes = [write_move(board, candidate) for candidate in error.candidates[:MOST_CHOICES]]
        choices = move_buttons(record, error.candidates[:MOST_CHOICES], moves)
        raise Refusal(refusals.which_route(str(error), routes), arrange(choices)) from None
    except (IllegalMove, MalformedMove) as error:
        raise _with_legal_moves(record, str(error) if text else refusals.NO_MOVE_GIVEN) from None
    return _play_or_ask(context, record, chosen)


@button("move")
def tap_move(context: Context, game_id: int, revision: int, key: str) -> Reply | None:
    record = context.load(game_id)
    game = _take_turn(context, record, revision)
    return _play_or_ask(context, record, _by_key(game, key))


@button("sure")
def confirm_move(context: Context, game_id: int, revision: int, confirmed: int, key: str) -> Reply:
    record = context.load(game_id)
    game = context.take_turn(record, revision)
    after = game.move(_by_key(game, key))
    if confirmed:
        _advance(context, record, after)
    return Reply(correspondence.move_confirmed(after.last[-1].text, bool(confirmed)), replaces=True)


def _take_turn(context: Context, record: GameRecord, revision: int) -> Game:
    """Flood limits can hold a board back for seconds, and whoever sees no change taps again."""
    last = record.game.last[-1:]
    if last and record.revision == revision + 1 and last[0].side is record.side_of(context.player):
        board = record.boards.get(context.request.chat)
        if board and board.revision == revision and record.status is Status.PLAYING:
            raise Refusal(refusals.move_is_in(written(last[0].text)))
    return context.take_turn(record, revision)


def _advance(context: Context, record: GameRecord, after: Game) -> None:
    """A tap on a slow game's board that was called up in private, or a first move there, goes on."""
    board, began = record.boards[context.request.chat], record.clock.started
    is_called_up = began is not None and board.posted_at > began
    is_in_round = board.chat.private and (is_called_up or not record.game.both_have_moved)
    context.advance(record, after)
    # A typed move could come twice, and the second would land in that next game.
    if is_in_round and context.is_tap and record.is_slow and not record.wants(context.player):
        go_on(context)


def _by_key(game: Game, key: str) -> Move:
    chosen = next((move for move in game.moves() if move_key(move) == key), None)
    if chosen is None:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return chosen


def _play_or_ask(context: Context, record: GameRecord, chosen: Move) -> Reply | None:
    request = context.request
    if not record.is_slow or context.player.preferences.confirm != "yes":
        _advance(context, record, record.game.move(chosen))
        return None
    yes, no = (payload("sure", record.id, record.revision, answer, move_key(chosen)) for answer in (1, 0))
    text = correspondence.confirm_move(record, write_move(record.game.variant.board, chosen))
    question = Reply(text, ((Button(labels.CONFIRM, yes, "good"), Button(labels.CANCEL, no)),), private=True)
    if request.is_private or request.discreet or not (context.is_tap and context.player.private_open):
        return question
    # The opponent would see every move that they considered.
    context.tx.queue(request.private_chat, Say(question))
    return Reply(correspondence.CONFIRM_IN_PRIVATE, private=True)


@button("pick")
def pick(context: Context, game_id: int, revision: int, piece: str, page: int) -> None:
    record = context.load(game_id)
    game = _take_turn(context, record, revision)
    if piece:
        if piece not in pieces_to_offer(game, game.moves()):
            raise Refusal(refusals.UNKNOWN_BUTTON)
        _moves_of(game, piece)
    job = ShowBoard(record.id, record.revision, selection=Selection(piece, page), holds_up_turn=True)
    context.tx.queue(context.request.chat, job)


@button("resume")
def resume(context: Context, game_id: int) -> None:
    record = context.load(game_id)
    context.take_turn(record)
    if not record.paused:
        raise Refusal(refusals.NOT_PAUSED)
    referee.restart_turn(context.tx, record, notices.resumed(record))


def _moves_of(game: Game, piece: str) -> list[Move]:
    """The piece's moves; if it has none, the reason is raised."""
    if moves := [move for move in game.moves() if piece_of(game, move) == piece]:
        return moves
    raise why_stuck(game.variant, game.position, game.variant.board.named[piece])


def _with_legal_moves(record: GameRecord, reason: str) -> Refusal:
    game = record.game
    moves = game.moves()
    # Listing them only when there is no capture would give the captures away just as well.
    listed = [] if asks_piece_first(game) else [label for label, _ in labelled(game, moves, moves)]
    if all(move.victims and write_move(game.variant.board, move) in reason for move in moves):
        listed = []
    return Refusal(refusals.illegal(reason, listed, MOST_CHOICES))
