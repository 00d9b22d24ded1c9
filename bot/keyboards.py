"""The buttons under a board."""

from collections.abc import Sequence
from itertools import batched
from math import ceil

from bot.jobs import Selection
from bot.reply import BUTTONS_IN_ROW, Button, Keyboard
from bot.wording import labels
from rules.game import Game, Side
from rules.moves import Move
from rules.paths import in_board_order, shortest_path, write_path
from rules.traits import Decline
from storage.players import Player
from storage.records import GameRecord, Status
from storage.values import FORMER

HAND = "@"  # Stands for the piece of a move that enters one.
MOST_CHOICES = 20
_LONGEST_LABEL = 64
_PHONE_WIDTH = 28  # In letters of a label.


def payload(*parts: object) -> str:
    return ":".join(map(str, parts))


def move_key(move: Move) -> str:
    """Short enough for any payload, however long the route."""
    ends = f"{move.origin.bit_length()}.{move.target.bit_length()}"
    return f"{ends}.{move.victims:x}{'k' * move.crowned_on_the_way}"


def piece_of(game: Game, move: Move) -> str:
    return game.variant.board.names.get(move.origin, HAND)


def asks_piece_first(game: Game) -> bool:
    """Whether a list of moves would give away a capture: a man's jump stands out among steps."""
    return game.variant.traits.decline == Decline.ANYONE


def labelled(game: Game, moves: list[Move], among: list[Move]) -> list[tuple[str, Move]]:
    """The moves in order, written so that a capture that may be declined looks like any other move."""
    board = game.variant.board
    joint = "x" if all(move.victims for move in among) else "-"
    return [
        (write_path(board, shortest_path(move, among), joint), move) for move in in_board_order(board, moves)
    ]


def pieces_to_offer(game: Game, moves: list[Move]) -> list[str]:
    board = game.variant.board
    if asks_piece_first(game):
        return [board.names[square] for square in board.in_order(game.position.own)]
    return list(dict.fromkeys(piece_of(game, move) for move in in_board_order(board, moves)))


def move_buttons(record: GameRecord, moves: list[Move], among: list[Move]) -> list[Button]:
    return [
        Button(_shortened(label), payload("move", record.id, record.revision, move_key(move)))
        for label, move in labelled(record.game, moves, among)
    ]


def huff_buttons(record: GameRecord) -> list[Button]:
    board = record.game.variant.board
    return [
        Button(
            labels.huff(board.names[square]),
            payload("huff", record.id, record.revision, board.names[square]),
            "good",
        )
        for square in board.in_order(record.game.position.liable)
    ]


def ready_button(record: GameRecord) -> Button:
    return Button(labels.READY, payload("ready", record.id), "good")


def join_queue_button(queue_id: int) -> Button:
    return Button(labels.JOIN_QUEUE, payload("join-queue", queue_id))


def game_buttons(player: Player, records: list[GameRecord]) -> Keyboard:
    buttons = {
        record.id: Button(labels.game(record, player), payload("show", record.id)) for record in records
    }
    any_waits = any(record.status is not Status.OVER and record.wants(player) for record in records)
    first = [Button(labels.NEXT, payload("next"), "good")] * (len(buttons) > 1 and any_waits)
    return arrange(first, list(buttons.values())[:MOST_CHOICES])


def board_keyboard(
    record: GameRecord, rows: int, selection: Selection, viewer: Side | None = None, others_wait: bool = False
) -> Keyboard:
    """In private there is one viewer, who gets only the buttons that are theirs to press."""

    def button(label: str, name: str, *more: object) -> Button:
        return Button(label, payload(name, record.id, record.revision, *more))

    if record.status is Status.CHALLENGE:
        accept = Button(labels.ACCEPT, payload("accept", record.id), "good")
        cancel = Button(labels.CANCEL, payload("cancel", record.id))
        return ((cancel,) if viewer is record.challenger else (accept, cancel),)
    join = [join_queue_button(record.queue_id)] if record.queue_id and viewer is None else []
    if record.status is not Status.PLAYING:
        rematch = Button(labels.REMATCH, payload("rematch", record.id), "good")
        is_arranged = record.tournament_id or record.queue_id
        has_left = any(record.person(side).platform == FORMER for side in record.seats)
        return ((rematch,),) if record.game.outcome and not (is_arranged or has_left) else arrange(join)
    if record.absent:
        return ((ready_button(record),),) if viewer is None or viewer in record.absent else ()
    controls = [button(labels.DRAW, "draw"), button(labels.RESIGN, "resign"), *join]
    if viewer is record.game.to_move.other:
        return ((*[Button(labels.NEXT, payload("next"), "good")] * others_wait, *controls),)
    if others_wait:
        controls.insert(0, Button(labels.SKIP, payload("skip", record.id)))
    if record.paused:
        return ((Button(labels.RESUME, payload("resume", record.id), "good"), *controls),)

    game, moves, room = record.game, record.game.moves(), rows * BUTTONS_IN_ROW
    penalties = huff_buttons(record) + [button(labels.FORCE, "force")] * game.can_force
    if selection.piece:
        penalties, controls = [], [button(labels.BACK, "pick", "", 0)]
        choices = move_buttons(
            record, [move for move in moves if piece_of(game, move) == selection.piece], moves
        )
    elif asks_piece_first(game) or len(penalties) + len(moves) + len(controls) > room:
        choices = [button(labels.piece(piece), "pick", piece, 0) for piece in pieces_to_offer(game, moves)]
    else:
        choices = move_buttons(record, moves, moves)
    if len(penalties) + len(choices) + len(controls) > room:
        pages = list(batched(penalties + choices, room - BUTTONS_IN_ROW, strict=False))
        penalties, choices = [], list(pages[selection.page % len(pages)])
        controls.insert(0, button(labels.MORE, "pick", selection.piece, (selection.page + 1) % len(pages)))
    return arrange(penalties, choices, controls, rows=rows)


def arrange(*groups: Sequence[Button], rows: int = 5) -> Keyboard:
    """Start each group on a new row, with as few to a row as its labels need, if there are rows enough."""
    for roomy in (True, False):
        keyboard = tuple(row for group in groups if group for row in _even_rows(group, roomy))
        if len(keyboard) <= rows:
            return keyboard
    return tuple(batched((button for group in groups for button in group), BUTTONS_IN_ROW, strict=False))


def _even_rows(buttons: Sequence[Button], roomy: bool) -> Keyboard:
    fits = _PHONE_WIDTH // max(len(button.label) for button in buttons) if roomy else BUTTONS_IN_ROW
    rows = ceil(len(buttons) / min(max(fits, 1), BUTTONS_IN_ROW))
    return tuple(batched(buttons, ceil(len(buttons) / rows), strict=False))


def _shortened(label: str) -> str:
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[1 - half :]}"
