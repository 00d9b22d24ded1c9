"""A variant's rules, worked out from the traits that the referee reads."""

from functools import cache

from bot.lessons import scenes
from bot.lessons.capturing import capturing, choosing
from bot.lessons.endings import draws, winning
from bot.lessons.page import OURS, Page, bullets, last_move, page
from bot.text import Code
from rules.traits import Decline
from rules.variants import Variant


@cache
def rulebook(variant: Variant) -> tuple[Page, ...]:
    traits = variant.traits
    topics = (
        (_basics, True),
        (capturing, True),
        (choosing, True),
        (_crowning, True),
        (_kings, not traits.first_king_wins),
        (_huffing, traits.decline == Decline.ANYONE or (traits.decline and not traits.first_king_wins)),
        (_reentry, traits.reentry),
        (winning, True),
        (draws, True),
    )
    return tuple(write(variant) for write, applies in topics if applies)


def _basics(variant: Variant) -> Page:
    board, traits, game = variant.board, variant.traits, scenes.opened(variant)
    first = variant.sides[game.to_move.other]
    aim = "Take or block all your opponent's pieces to win."
    if traits.no_move_wins:
        aim = "Give away all your pieces, or get them blocked, to win."
    if traits.first_king_wins:
        aim = f"Be first to crown a {variant.man}, on the far row, to win."
    squares = "every square" if board.every_square else "the dark squares"
    corner = "right" if board.dark_corner_right != variant.mirrored_picture else "left"
    names = (
        "A square is named by its column's letter (the file) and its row's number (the rank)"
        if board.lettered
        else f"These are numbered 1 to {len(board.cells)}, starting on "
        f"{variant.sides[not board.numbered_from_white]}'s side"
    )
    way = "forward or sideways, never diagonally" if board.every_square else "diagonally forward"
    return page(
        "Basics",
        game,
        t"{aim} Each side has {game.position.own.bit_count()} {variant.men}. {first} moves first.",
        f"The board is {board.size}×{board.size}, with a dark corner at each player's {corner}. Play is on "
        f"{squares}. {names}.",
        f"A {variant.man} moves one square {way}, to an empty square.",
        t"A move is written as its start and its end. In the picture, {first} has opened with "
        t"{last_move(game)}.",
        t"To play: {Code(f'/play {variant.id}')}",
    )


def _crowning(variant: Variant) -> Page:
    traits, man = variant.traits, variant.man
    game = scenes.played(variant, scenes.THROUGH_THE_FAR_ROW)
    if traits.crowns_in_passing:
        mid_capture = "is crowned at once, and goes on capturing as a king in the same move"
    elif traits.men_take_backward or variant.board.every_square:
        mid_capture = (
            f"and can jump again must go on, as a {man}. It is crowned only if the move ends on that row"
        )
    else:
        mid_capture = "is crowned, and the move ends there, even if a king could jump again"
    result = "is now a king" if game.last[-1].path[-1] & game.position.kings else f"is still a {man}"
    return page(
        "Crowning",
        game,
        f"A {man} that ends its move on the far row is crowned: it becomes a king"
        f"{', and that wins the game' * traits.first_king_wins}.",
        f"A {man} that reaches the far row by a jump {mid_capture}.",
        t"In the picture, the {man} played {last_move(game)} and {result}.",
    )


def _kings(variant: Variant) -> Page:
    traits = variant.traits
    game = scenes.played(variant, scenes.FLYING_KING if traits.kings_fly else scenes.STEPPING_KING)
    line = "a rank or a file" if variant.board.every_square else "a diagonal"
    return page(
        "Kings",
        game,
        f"Kings fly: a king moves any number of empty squares along {line}, in any direction."
        if traits.kings_fly
        else f"A king moves one square along {line}, in any direction.",
        "It captures from any distance, over one enemy piece at a time, and lands on any empty square "
        "beyond it, short of the next piece. If it can jump again from one of those, it must land there."
        if traits.kings_fly
        else f"It captures as a {variant.man} does, over a piece next to it, but backward as well.",
        f"While you have a {variant.man}, one king may make at most {traits.king_run_limit} plain moves in a "
        "row. A capture, or moving another piece, clears that count."
        if traits.king_run_limit
        else None,
        t"In the picture, the king took two pieces with {last_move(game)}.",
    )


def _huffing(variant: Variant) -> Page:
    piece, scene = (
        (variant.man, scenes.MAN_CAN_CAPTURE)
        if variant.traits.first_king_wins
        else ("king", scenes.KING_CAN_CAPTURE)
    )
    before = scenes.set_up(variant, scene)
    capture, *others = before.moves()
    game = before.move(next(move for move in others if not move.victims and move.origin == capture.origin))
    huff = game.huff(game.position.liable).last[-1]
    if variant.traits.huff_takes_turn:
        answers = bullets(
            "Huff: remove one piece that could have captured. That is their whole turn. It may even stand in "
            f"for a capture of their own.{OURS}",
            "Or move as usual, and the chance is gone.",
        )
    else:
        answers = bullets(
            "Huff: remove one piece that could have captured, and then move.",
            "Force the capture: your move is taken back, and you must capture.",
            "Or just move, and the chance is gone.",
        )
    return page(
        "Huffing",
        game,
        "You may skip a capture with any piece."
        if variant.traits.decline == Decline.ANYONE
        else f"You may skip a capture that only a king can make. If a {variant.man} can capture, you must "
        f"play some capture.{OURS}",
        "Nothing warns you. After a skipped capture, your opponent chooses:",
        answers,
        f"A piece that moved is huffed on its new square, even if just crowned.{OURS} Any finished capture "
        "is safe from the huff.",
        t"In the picture, the {piece} played {last_move(game)} and skipped {Code(huff.missed)}, so it can "
        t"be huffed. A game's record would write that as {Code(huff.text)}.{OURS}",
    )


def _reentry(variant: Variant) -> Page:
    game = scenes.boldest(scenes.played(variant, scenes.FORWARD_CHAIN))
    mover = variant.sides[game.to_move]
    entries = [move for move in game.moves() if not move.origin]
    game = game.move(entries[len(entries) // 2])
    return page(
        "Re-entry",
        game,
        "Each piece that you capture goes into your hand. On a later turn you may enter one on an empty "
        "square of your own back row.",
        f"It comes back as a {variant.man} of your colour, even if it was a king. Entering takes the place "
        f"of a move, and is not allowed while you can capture.{OURS}",
        t"In the picture, {mover} took two {variant.men} earlier, and has now entered one with "
        t"{last_move(game)}. Entries have buttons, like other moves, or can be typed.",
    )
