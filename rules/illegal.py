"""Which rule a refused move breaks."""

from rules.errors import Fault, IllegalMove
from rules.generator import capturers, may_decline
from rules.geometry import Board, Square, Squares
from rules.moves import Move, Path, captures, remembered_moves, steps
from rules.paths import in_board_order, is_outline, stops, write_move
from rules.position import Position
from rules.traits import ANY_CAPTURE, Criterion
from rules.variants import Variant

_MOST_NAMED = 4


def why_illegal(
    variant: Variant, position: Position, typed: tuple[Squares, ...], says_capture: bool = False
) -> IllegalMove:
    """Never names a capture that may be declined, unless the player has begun it."""
    board, traits = variant.board, variant.traits
    hunters = capturers(traits, position)
    due = _due(variant, position)
    origin, target = typed[0], typed[-1]
    compulsory = [] if may_decline(traits, position, hunters) else due
    is_step = any(
        move.path[0] & origin and move.target == target and len(move.path) == len(typed)
        for move in steps(traits, position)
    )

    square, named = origin, compulsory
    if is_step:
        fault = _duty_to_capture(variant, position, due)
    elif len(typed) == 1:
        fault = _bad_entry(position, target)
    elif origin not in board.cells:
        fault, square = Fault.NO_PIECE_REACHES, target
    elif not origin & position.own:
        fault = Fault.NOT_YOURS if origin & position.enemy else Fault.NO_PIECE
    elif found := _bad_capture(variant, position, typed, due):
        fault, named = found
    elif target != origin and target & (position.own | position.enemy):
        fault, square = Fault.OCCUPIED, target
    elif len(typed) > 2 or target == origin:
        fault = Fault.NO_SUCH_ROUTE
    else:
        fault = _bad_step(variant, position, origin, target, says_capture)
    return _error(variant, fault, square, named)


def why_stuck(variant: Variant, position: Position, piece: Square) -> IllegalMove:
    """Why a piece of the side to move has no playable move."""
    traits = variant.traits
    due = _due(variant, position)
    if due and (lesser := captures(traits, position, piece)):
        fault = _outranked(variant, position, lesser[0], due[0])
    elif not any(move.origin == piece for move in steps(traits, position._replace(own_run=0))):
        fault = Fault.PIECE_STUCK
    elif any(move.origin == piece for move in steps(traits, position)):
        fault = _duty_to_capture(variant, position, due)
    else:
        fault = Fault.KING_RUN
    return _error(variant, fault, piece, due)


def _due(variant: Variant, position: Position) -> list[Move]:
    return [move for move in remembered_moves(variant.traits, position) if move.victims]


def _error(variant: Variant, fault: Fault, square: Square, named: list[Move]) -> IllegalMove:
    board = variant.board
    return IllegalMove(
        fault,
        square=board.names.get(square, ""),  # In `cd4` the start is a whole file.
        captures=" or ".join(write_move(board, move) for move in in_board_order(board, named)[:_MOST_NAMED]),
        variant=variant.name,
        run=str(variant.traits.king_run_limit),
        worth=variant.traits.priority.king_in_men,
        man=variant.man,
        men=variant.men,
        Men=variant.men.capitalize(),
    )


def _duty_to_capture(variant: Variant, position: Position, due: list[Move]) -> Fault:
    """Name the kind of capture that players overlook, when all that are due are of that kind."""
    if position.forced:
        return Fault.FORCED
    faults = set()
    for move in due:
        forward, across = _offset(variant, position, *move.path[:2])
        if not (forward and across) and not variant.board.every_square:
            faults.add(Fault.MUST_CAPTURE_STRAIGHT)
        elif not move.origin & position.kings:
            faults.add(Fault.MUST_CAPTURE_BACKWARD if forward < 0 else Fault.MUST_CAPTURE)
        else:
            jumped = variant.board.between(*move.path[:2]) & move.victims
            far = variant.board.between(move.origin, jumped)
            faults.add(Fault.MUST_CAPTURE_FROM_AFAR if far else Fault.MUST_CAPTURE)
    return faults.pop() if len(faults) == 1 else Fault.MUST_CAPTURE


def _bad_entry(position: Position, target: Square) -> Fault:
    if not position.own_hand:
        return Fault.NO_ENTRY
    return Fault.OCCUPIED if target & (position.own | position.enemy) else Fault.ENTRY_ROW


def _bad_capture(
    variant: Variant, position: Position, typed: tuple[Square, ...], due: list[Move]
) -> tuple[Fault, list[Move]] | None:
    """The fault in a path that starts as a real capture does, and the captures to name with it."""
    board, traits = variant.board, variant.traits
    origin = typed[0]

    def unless_outranked(fault: Fault, meant: set[Move]) -> tuple[Fault, list[Move]]:
        longest = max(meant, key=lambda move: move.victims.bit_count())
        allowed = [move for move in due if move in meant]
        return (fault, allowed) if allowed else (_outranked(variant, position, longest, due[0]), due)

    routes = [
        (move, route, stops(board, route, move.victims))
        for move in captures(traits._replace(priority=ANY_CAPTURE), position, origin)
        for route in move.routes
    ]
    for move, _, squares in routes:
        if is_outline(typed, squares):
            return _outranked(variant, position, move, due[0]), due
    begun = {
        move
        for move, _, squares in routes
        if any(is_outline(typed, squares[:end]) for end in range(2, len(squares)))
    }
    if begun:
        return unless_outranked(Fault.UNFINISHED, begun)
    if origin & position.kings:
        dodged = {
            move
            for move, route, _ in routes
            if traits.kings_fly and _lands_elsewhere(board, position, typed, route)
        }
        return unless_outranked(Fault.DODGED, dodged) if dodged else None
    far_row = traits.top_row if position.white_to_move else traits.bottom_row
    goes_past_crowning = not traits.crowns_in_passing and any(
        move.target & far_row and is_outline(typed[:end], squares)
        for move, _, squares in routes
        for end in range(2, len(typed))
    )
    return (Fault.CROWNING_ENDS_MOVE, []) if goes_past_crowning else None


def _lands_elsewhere(board: Board, position: Position, typed: Path, route: Path) -> bool:
    """Whether a king makes the first jumps of a longer route, and ends on another free square in line."""
    *start, target = typed
    if len(route) <= len(typed) or tuple(start) != route[: len(start)]:
        return False
    pieces = (position.own | position.enemy) ^ route[0]
    passed = board.between(start[-1], route[len(start)]) & pieces
    return (board.between(start[-1], target) | target) & pieces == passed and not target & pieces


def _outranked(variant: Variant, position: Position, move: Move, best: Move) -> Fault:
    def merits(capture: Move) -> dict[Criterion, int]:
        pieces, kings = capture.victims.bit_count(), (capture.victims & position.kings).bit_count()
        return {
            Criterion.MOST_VALUE: (pieces - kings) * priority.man + kings * priority.king,
            Criterion.MOST_PIECES: pieces,
            Criterion.WITH_KING: bool(capture.origin & position.kings),
            Criterion.MOST_KINGS: kings,
            Criterion.KING_EARLIEST: 0,  # It is the reason when nothing else is.
        }

    priority = variant.traits.priority
    its, bests = merits(move), merits(best)
    failed = (criterion for criterion in priority.criteria if its[criterion] < bests[criterion])
    return Fault[next(failed, Criterion.KING_EARLIEST).name]


def _bad_step(
    variant: Variant, position: Position, origin: Square, target: Square, says_capture: bool
) -> Fault:
    board, traits = variant.board, variant.traits
    forward, across = _offset(variant, position, origin, target)
    passed, is_king = board.between(origin, target), origin & position.kings
    in_line = not (forward and across) if board.every_square else abs(forward) == abs(across)
    if not in_line:
        if says_capture:  # It may be the two ends of a chain, which need not be in line.
            return Fault.NO_SUCH_ROUTE
        return Fault.OFF_RANK_AND_FILE if board.every_square else Fault.OFF_DIAGONAL
    if is_king and traits.kings_fly:
        return Fault.BLOCKED if passed & (position.own | position.enemy) else Fault.KING_RUN
    if passed.bit_count() == 1 and passed & position.enemy:
        return Fault.MEN_TAKE_FORWARD if forward < 0 else Fault.MEN_SPARE_KINGS
    if says_capture and passed:
        return Fault.NO_SUCH_ROUTE
    if is_king:
        return Fault.KINGS_STEP
    return Fault.MEN_MOVE_FORWARD if forward < 0 else Fault.MEN_STEP


def _offset(variant: Variant, position: Position, start: Square, end: Square) -> tuple[int, int]:
    """Rows forward and columns across, for the side to move."""
    (row, column), (end_row, end_column) = variant.board.cells[start], variant.board.cells[end]
    return row - end_row if position.white_to_move else end_row - row, end_column - column
