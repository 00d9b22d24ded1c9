"""The one move generator. The referee runs it as it is, and Numba can compile the same source.

So it holds to integers, tuples and one flat buffer, and masks after every right shift, since bit 63 is
a square on the 64-square board and a sign when compiled.

A move is three words in the buffer: origin, target and victims. An entry from the hand has no origin.
A man that is crowned on the way has its origin added to its victims.
"""

from rules.errors import TooManyCaptures
from rules.geometry import Square, Squares
from rules.position import Position
from rules.traits import Decline, Traits

type Buffer = list[int]

MOVE = 3
# The buffer starts with the state of the search for captures; moves go from HEADER on.
FIRST, END, BEST, JUMPS_LEFT, WITH_ROUTES, TRAIL = range(6)
HEADER = TRAIL + 64
# Composed positions on the diagonals need up to 20,000. With captures along ranks and files they can need
# millions.
MOST_JUMPS = 100_000
MOST_STEPS = 4 * 64 + 8
# How a piece captures. Any other gait is the one heading in which it may not.
ANY_WAY, FLYING = 2, 3
KINGS_DECLINE, ANYONE_DECLINES = int(Decline.KINGS), int(Decline.ANYONE)


def capturers(traits: Traits, position: Position) -> Squares:
    """The pieces of the side to move that can capture."""
    own, enemy, kings = position.own, position.enemy, position.kings
    if kings and traits.first_king_wins:
        return 0
    empty = traits.squares ^ own ^ enemy
    own_kings = own & kings
    prey = enemy if traits.men_take_kings else enemy & ~kings
    downward = upward = found = 0
    for shift, inner, sideways in traits.axes:
        # The pieces with a free square just below them, and just above.
        below, above = empty >> shift & inner, empty << shift & inner
        if sideways:
            found |= (below & prey) >> shift | (above & prey) << shift
        else:
            downward |= (below & prey) >> shift
            upward |= (above & prey) << shift
        if own_kings:
            below, above = below & enemy, above & enemy
            passable = empty & inner if traits.kings_fly else 0
            while below or above:
                below, above = below >> shift, above << shift
                found |= (below | above) & own_kings
                below, above = below & passable, above & passable
    if traits.men_take_backward:
        return (found | downward | upward) & own
    return (found | (upward if position.white_to_move else downward)) & own


def may_decline(traits: Traits, position: Position, hunters: Squares) -> bool:
    if position.forced:
        return False
    return traits.decline == ANYONE_DECLINES or (
        traits.decline == KINGS_DECLINE and not hunters & ~position.kings
    )


def add_steps(traits: Traits, position: Position, buffer: Buffer, end: int) -> int:
    """Write the plain moves and entries from `end` on, and return the new end."""
    own, kings, white = position.own, position.kings, position.white_to_move
    if kings and traits.first_king_wins:
        return end
    if end + MOVE * MOST_STEPS > len(buffer):
        raise TooManyCaptures
    empty = traits.squares ^ own ^ position.enemy
    own_kings = own & kings
    men = own ^ own_kings
    if own_kings and men and 0 < traits.king_run_limit <= position.own_run:
        own_kings &= ~position.runners
    backward = 1 if white else -1
    fliers = own_kings if traits.kings_fly else 0
    for left, right, sources, targets, heading, plain in traits.directions:
        movers = own_kings if heading == backward else own_kings | men
        if not (plain and movers):
            continue
        movers &= empty >> left << right & sources
        while movers:
            origin = movers & -movers
            movers ^= origin
            target = origin << left >> right & targets
            flies = fliers & origin
            while target:
                buffer[end] = origin
                buffer[end + 1] = target
                buffer[end + 2] = 0
                end += MOVE
                target = target << left >> right & targets & empty if flies else 0
    if position.own_hand:
        doors = empty & (traits.bottom_row if white else traits.top_row)
        while doors:
            buffer[end] = buffer[end + 2] = 0
            buffer[end + 1] = doors & -doors
            doors ^= buffer[end + 1]
            end += MOVE
    return end


def add_captures(
    traits: Traits, position: Position, buffer: Buffer, end: int, hunters: Squares, with_routes: bool
) -> int:
    """Write the captures that the priority rule allows, and return the new end.

    With routes, the caller sets JUMPS_LEFT, and every route is written, then how many stops it makes on
    the way, then those.
    Without, routes that come to the same thing are written once.
    """
    buffer[FIRST] = buffer[END] = end
    buffer[BEST] = 0
    if not with_routes:
        buffer[JUMPS_LEFT] = MOST_JUMPS
    buffer[WITH_ROUTES] = 1 if with_routes else 0
    enemy, kings, white = position.enemy, position.kings, position.white_to_move
    far_row = traits.top_row if white else traits.bottom_row
    empty = traits.squares ^ position.own ^ enemy
    while hunters:
        origin = hunters & -hunters
        hunters ^= origin
        if origin & kings:
            prey, crowning, worth = enemy, 0, traits.priority.by_king
            gait = FLYING if traits.kings_fly else ANY_WAY
        else:
            prey, crowning, worth = enemy if traits.men_take_kings else enemy & ~kings, far_row, 0
            gait = ANY_WAY if traits.men_take_backward else 1 if white else -1
        _jump(
            traits, buffer, enemy & kings, crowning, origin, origin, gait,
            0, 0, empty | origin, prey, 0, worth, 0,
        )  # fmt: skip
    return buffer[END]


def add_moves(traits: Traits, position: Position, buffer: Buffer, end: int) -> int:
    """Write the moves there are when no capture is declined."""
    hunters = capturers(traits, position)
    if hunters:
        return add_captures(traits, position, buffer, end, hunters, False)
    return add_steps(traits, position, buffer, end)


def _jump(
    traits: Traits, buffer: Buffer, kings: Squares, crowning: Squares, origin: Square, at: Square, gait: int,
    line: int, onward: int, empty: Squares, prey: Squares, victims: Squares, worth: int, jumps: int,
) -> bool:  # fmt: skip
    """Follow every chain from `at` to its end, and say whether there was one.

    `kings` are the enemy's, and `prey` those of its pieces that this one may still take.
    `line` is the shift of the axis that it came along. It may leave along that only in the direction
    whose left shift is `onward`.
    """
    buffer[JUMPS_LEFT] = jumps_left = buffer[JUMPS_LEFT] - 1
    if jumps_left < 0:
        raise TooManyCaptures
    flies = gait == FLYING
    jumped = False
    for left, right, _, targets, heading, _ in traits.directions:
        if left + right == line and left != onward:
            continue
        victim = (at << left if left else at >> right) & targets
        while flies and victim & empty:
            victim = (victim << left if left else victim >> right) & targets
        if not victim & prey or heading == gait:
            continue
        nearest = (victim << left if left else victim >> right) & empty & targets
        if not nearest:
            continue
        jumped = True
        taken, prey_now, gait_now = victims | victim, prey ^ victim, gait
        if crowning and traits.crowns_in_passing and nearest & crowning:
            taken |= origin
            prey_now, gait_now = (prey | kings) & ~taken, FLYING if traits.kings_fly else ANY_WAY
        priority = traits.priority
        gain = priority.king + (priority.early_king >> jumps) if victim & kings else priority.man
        cleared = empty | victim if traits.victims_leave_at_once else empty

        goes_on = False
        landing, straight, worth_now = nearest, left, worth + gain
        while landing:
            buffer[TRAIL + jumps] = landing
            if _jump(
                traits, buffer, kings, crowning, origin, landing, gait_now,
                left + right, straight, cleared, prey_now, taken, worth_now, jumps + 1,
            ):  # fmt: skip
                goes_on = True
            if not flies:
                break
            # Going straight on is one route, whichever square the king touches on the way.
            straight = -1
            landing = (landing << left if left else landing >> right) & empty & targets
        if goes_on or worth_now < buffer[BEST]:
            continue
        while nearest:
            _record(buffer, origin, nearest, taken, worth_now, jumps)
            nearest = (nearest << left if left else nearest >> right) & empty & targets if flies else 0
    return jumped


def _record(buffer: Buffer, origin: Square, target: Square, victims: Squares, worth: int, stops: int) -> None:
    if worth > buffer[BEST]:
        buffer[BEST] = worth
        buffer[END] = buffer[FIRST]
    end = buffer[END]
    after = end + MOVE
    if after + stops >= len(buffer):
        raise TooManyCaptures
    if buffer[WITH_ROUTES]:
        buffer[after] = stops
        buffer[END] = after + 1 + stops
        while stops:
            buffer[after + stops] = buffer[TRAIL - 1 + stops]
            stops -= 1
    else:
        for other in range(buffer[FIRST], end, MOVE):
            if buffer[other + 2] == victims and buffer[other] == origin and buffer[other + 1] == target:
                return
        buffer[END] = after
    buffer[end] = origin
    buffer[end + 1] = target
    buffer[end + 2] = victims
