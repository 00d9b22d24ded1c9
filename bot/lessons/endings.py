"""The pages on winning and on draws."""

from bot.lessons import scenes
from bot.lessons.page import OURS, Page, bullets, last_move, page
from bot.wording.phrases import either
from rules.draws import (
    ADVANCE,
    CAPTURE,
    CROWNING,
    ENTRY,
    MAN_MOVE,
    STRONG_TAKES,
    WEAK_HOLDS,
    DrawRule,
)
from rules.game import Ending, Game, Outcome
from rules.variants import Variant

_ANY_NUMBER = DrawRule._field_defaults["both"]
_DIAGONAL = {
    WEAK_HOLDS: ", while the lone king holds the long diagonal",
    STRONG_TAKES: ", once they hold the long diagonal",
}


def winning(variant: Variant) -> Page:
    traits, game = variant.traits, scenes.won(variant)
    assert game.outcome and game.outcome.winner is not None
    stuck = variant.sides[game.to_move]
    fact = {
        Ending.BLOCKED: f"{stuck} cannot move",
        Ending.NO_PIECES: f"{stuck} has no pieces",
        Ending.FIRST_KING: "there is a king",
    }[game.outcome.ending]
    no_move = "You have" if traits.no_move_wins else "Your opponent has"
    return page(
        "Winning",
        game,
        "You win when:",
        bullets(
            "You make the first king." if traits.first_king_wins else None,
            f"{no_move} no move to make, and no piece that can be entered.{OURS}"
            if traits.reentry
            else f"{no_move} no pieces left, or none that can move.",
            "Your opponent resigns, or runs out of time.",
        ),
        f"Huffing the last piece wins.{OURS} A blocked player who can huff has not lost.{OURS}"
        if traits.decline
        else None,
        t"In the picture, after {last_move(game)} {fact}, so {variant.sides[game.outcome.winner]} wins.",
    )


def draws(variant: Variant) -> Page:
    traits = variant.traits
    if traits.first_king_wins:
        return page(
            "Draws",
            Game(variant, variant.start).ended(Outcome(Ending.AGREEMENT)),
            "A game is drawn only when both players agree: /draw offers that. With no kings to go back and "
            "forth, play always comes to an end.",
        )
    repetition = (
        f"The same position comes up a third time, with the same side to move"
        f"{' and the same hands' * traits.reentry}.{OURS * variant.repetition_is_ours}"
    )
    return page(
        "Draws",
        scenes.drawn(variant),
        "Any of these is a draw. Moves are counted for each side, so 5 moves are 5 of yours and 5 of theirs.",
        bullets(
            "Both players agree: /draw offers it.",
            repetition if variant.repetition_draws else None,
            *(draw_rule(variant, rule) + OURS * rule.ours for rule in variant.draw_rules),
        ),
        "No draw is called while a huff is open, and a huff restarts every count."
        if traits.decline
        else None,
        "In the picture, each side is down to one king, and the game has been drawn.",
    )


def draw_rule(variant: Variant, rule: DrawRule) -> str:
    material = _material(rule)
    if not rule.moves:
        return f"The game comes down to {material}."
    events = (
        (CAPTURE, "capture"),
        (CROWNING, "crowning"),
        (ENTRY * variant.traits.reentry, "entry"),
        (MAN_MOVE, f"move of a {variant.man}"),
        (ADVANCE, f"forward move of a {variant.man}"),
    )
    resets = either([name for event, name in events if rule.resets & event])
    conditions = filter(None, (resets and f"with no {resets}", material and f"with {material}"))
    return f"{rule.moves} moves {', '.join(conditions) or 'in all'}{_DIAGONAL.get(rule.diagonal, '')}."


def _material(rule: DrawRule) -> str:
    if rule.both != _ANY_NUMBER:
        kings = " and a king on each side" * bool(rule.strong_kings and rule.weak_kings)
        return f"{_between(*rule.both)} pieces left{kings}"
    if rule.strong == rule.weak == _ANY_NUMBER:
        return ""
    return f"{_army(*rule.strong, rule.strong_kings)} against {_army(*rule.weak, rule.weak_kings)}"


def _army(fewest: int, most: int, kings: int) -> str:
    if most == 1:
        return "a lone king" if kings else "one piece"
    if kings >= fewest and most in (fewest, _ANY_NUMBER[1]):
        return f"{_between(fewest, most)} kings"
    return f"{_between(fewest, most)} pieces" + f" (at least {kings} crowned)" * bool(kings)


def _between(fewest: int, most: int) -> str:
    if most == _ANY_NUMBER[1]:
        return f"{fewest} or more"
    return either([str(number) for number in range(fewest, most + 1)])
