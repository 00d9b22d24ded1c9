"""The pages on how to capture, and on which capture to choose."""

from bot.lessons import scenes
from bot.lessons.page import Page, bullets, last_move, page
from bot.text import Code, Wording
from bot.wording.phrases import counted
from rules.game import Game
from rules.moves import Move, captures
from rules.paths import write_move
from rules.traits import ANY_CAPTURE, Criterion, Decline
from rules.variants import Variant

_DUTIES = {
    Criterion.MOST_VALUE: "play the one worth most",
    Criterion.MOST_PIECES: "take the most pieces",
    Criterion.WITH_KING: "capture with a king",
    Criterion.MOST_KINGS: "take the most kings",
    Criterion.KING_EARLIEST: "take a king as early in the chain as you can",
}
_SHOWN_BY = {
    Criterion.MOST_VALUE: scenes.TWO_MEN_OR_KING,
    Criterion.WITH_KING: scenes.BY_KING_OR_BY_MAN,
    Criterion.MOST_KINGS: scenes.KING_OR_MAN,
}


def _captures_on_more_lines(variant: Variant) -> bool:
    """Whether captures run along lines that plain moves do not."""
    return not all(plain for *_, plain in variant.traits.directions)


def capturing(variant: Variant) -> Page:
    traits, men = variant.traits, variant.men.capitalize()
    scene = scenes.BACKWARD_CHAIN if traits.men_take_backward else scenes.FORWARD_CHAIN
    if _captures_on_more_lines(variant):
        scene = scenes.STRAIGHT_AND_DIAGONAL_CHAIN
    game = scenes.played(variant, scene)
    ways = "forward and sideways, never backward" if variant.board.every_square else "forward only"
    return page(
        "Capturing",
        game,
        "Jump over an enemy piece next to yours, to the empty square just beyond, and it is captured. If "
        "your piece can then jump again, it must: the whole chain is one move.",
        bullets(
            "If you can capture, you must."
            if traits.decline == Decline.NOBODY
            else "If you can capture, you must, or risk losing a piece: see Huffing."
            if traits.decline == Decline.ANYONE
            else f"If a {variant.man} can capture, you must capture. For kings, see Huffing.",
            f"{men} capture {'backward as well as forward' if traits.men_take_backward else ways}.",
            None if traits.men_take_kings else f"A {variant.man} may never capture a king.",
            f"{men} and kings also capture straight along rows and columns, from dark square to dark square."
            if _captures_on_more_lines(variant)
            else None,
            "Each piece leaves the board as it is jumped. You may not turn straight back between two jumps."
            if traits.victims_leave_at_once
            else "Jumped pieces stay until the move ends. They block the way, and cannot be jumped twice.",
        ),
        t"In the picture, {last_move(game)} took the {game.last[-1].taken.bit_count()} crossed-out "
        t"{variant.men}. An x stands for each jump.",
    )


def choosing(variant: Variant) -> Page:
    before = _choice(variant)
    allowed = [move for move in before.moves() if move.victims]
    chosen = min(allowed, key=lambda move: move.victims.bit_count())
    other = next(move for move in _unranked(before) if move.origin != chosen.origin)
    mover, played, passed_over = variant.sides[before.to_move], _told(before, chosen), _told(before, other)
    return page(
        "Which capture",
        before.move(chosen),
        _priority(variant),
        None if other in allowed else "Between captures that are still equal, you choose.",
        t"In the picture, {mover} chose {played}, but could as well have played {passed_over}."
        if other in allowed
        else t"In the picture, {mover} had to play {played}, and not {passed_over}.",
    )


def _priority(variant: Variant) -> str:
    priority, several = variant.traits.priority, "When there are several captures, you"
    match priority.criteria:
        case []:
            return f"{several} may play any of them. It need not be the longest, but it must be finished."
        case [Criterion.MOST_PIECES]:
            return f"{several} must take the most pieces. A king counts as one piece."
        case [Criterion.WITH_KING]:
            return "If a king can capture, you must capture with a king. You need not take the most pieces."
    first, *ties = map(_DUTIES.__getitem__, priority.criteria)
    worth = f" A king is worth {priority.king_in_men} {variant.men}."
    return (
        f"{several} must {first}."
        + f" If that is a tie, {'; then '.join(ties)}." * bool(ties)
        + worth * (Criterion.MOST_VALUE in priority.criteria)
    )


def _choice(variant: Variant) -> Game:
    """Two pieces can capture, and the weightiest unusual criterion decides between them, if there is one."""
    criteria = variant.traits.priority.criteria
    suited = [_SHOWN_BY[criterion] for criterion in criteria if criterion in _SHOWN_BY]
    if criteria[:1] == [Criterion.WITH_KING]:
        suited.insert(0, scenes.ONE_BY_KING_OR_TWO_BY_MAN)
    games = (scenes.set_up(variant, scene) for scene in (*suited, scenes.TWO_OR_ONE))
    return next(game for game in games if game.moves() and len({move.origin for move in _unranked(game)}) > 1)


def _unranked(game: Game) -> list[Move]:
    return captures(game.variant.traits._replace(priority=ANY_CAPTURE), game.position, game.position.own)


def _told(game: Game, move: Move) -> Wording:
    """The move, and who takes what: the picture does not show which of the taken pieces were kings."""
    variant, kings = game.variant, game.position.kings
    men_taken, kings_taken = (move.victims & ~kings).bit_count(), (move.victims & kings).bit_count()
    haul = (
        f"{men_taken} {variant.man if men_taken == 1 else variant.men}" * bool(men_taken),
        counted(kings_taken, "king") * bool(kings_taken),
    )
    taker = "king" if move.origin & kings else variant.man
    return t"{Code(write_move(variant.board, move))} (a {taker} takes {' and '.join(filter(None, haul))})"
