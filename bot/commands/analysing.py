"""/analyse."""

import secrets
from dataclasses import replace

from bot import review_pages, viewer
from bot.commands import scores
from bot.commands.context import Context
from bot.commands.registry import VARIANT_CHOICES, Option, button, command
from bot.commands.terms import new_game, split_fen
from bot.fair_play import refuse_if_near_live
from bot.jobs import Say
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.review_pages import BETTER, PLAYED
from bot.reviewing import AnalyseGame, AnalysePosition, positions_in
from bot.score import Score
from bot.wording import analysis as wording
from bot.wording import refusals
from engine.review import Review
from rules.fen import write_fen
from rules.variants import BY_ANY_NAME, find_variant
from storage import reviews
from storage.players import Player


@command(
    "analyse",
    "See where a game was won and lost, or the best move in a position",
    scores.SCORE,
    Option("fen", "A position, in place of a game"),
    Option(
        "variant",
        "The position's, if it is not the usual one here",
        choices=VARIANT_CHOICES,
    ),
)
def analyse(context: Context, command: Command) -> None:
    context.refuse_if_busy()
    fen, words = split_fen(command.words)
    reference, rest = scores.split_reference(words)
    if fen is None and (garbled := next((word for word in rest.split() if ":" in word), None)):
        fen, rest = garbled, rest.replace(garbled, " ").strip()
    if fen is not None:
        if reference:
            raise Refusal(wording.ONE_THING)
        _analyse_position(context, fen, rest)
    elif rest:
        is_variant = "-".join(rest.split()) in BY_ANY_NAME
        raise Refusal(wording.VARIANT_WITHOUT_FEN if is_variant else wording.unknown_words(rest))
    else:
        _analyse_game(context, scores.load_score(context, reference or scores.implied(context)))


@button("review")
def turn_page(context: Context, reference: str, number: int, way: str, step: int) -> Reply | None:
    score = scores.load_score(context, reference)
    if not (stored := _stored(context, score)):
        raise Refusal(wording.FORGOTTEN)
    found, chart = stored
    if number > len(found.mistakes) or way not in (PLAYED, BETTER):
        raise Refusal(refusals.UNKNOWN_BUTTON)
    if number:
        mistake = found.mistakes[number - 1]
        walks = {one: review_pages.walk(score, mistake, one) for one in (PLAYED, BETTER)}
        if step >= len(walks[way]):
            raise Refusal(refusals.UNKNOWN_BUTTON)
        shown = [stage.position for stages in walks.values() for stage in stages]
        refuse_if_near_live(context.tx.db, context.player, score.variant, shown)
        page = review_pages.mistake_page(score, found, number, way, step)
    else:
        refuse_if_near_live(context.tx.db, context.player, score.variant, positions_in(score))
        page = review_pages.summary(score, found, chart)
    if not (slot := scores.slot_pressed(context)):
        return replace(page, replaces=True)
    own = _readers_slot(slot, context.player)
    if slot != own and not context.request.personal:  # Someone else is reading that message.
        if context.request.discreet:
            return replace(page, private=True)
        context.refuse_if_busy()
        slot = own
    # Pages that wait in one slot merge, so a burst of taps costs one edit.
    context.tx.queue(context.request.chat, Say(page, slot=slot))
    return None


def _analyse_position(context: Context, fen: str, variant_name: str) -> None:
    tx, chat, asker = context.tx, context.request.chat, context.player
    variant = find_variant(variant_name or context.space.variant)
    game, slot = new_game(variant, fen), f"position:{secrets.token_hex(4)}"
    if game.judged().outcome:
        raise Refusal(wording.ALREADY_DECIDED)
    refuse_if_near_live(tx.db, asker, variant, [game.position])
    fen = write_fen(variant.board, game.position)
    task = AnalysePosition(chat=chat, asker=asker, slot=slot, variant=variant.id, fen=fen)
    task.submit(tx, chat.platform, asker)
    task.say(tx, wording.POSITION_BEGUN)


def _analyse_game(context: Context, score: Score) -> None:
    tx, chat, asker = context.tx, context.request.chat, context.player
    if not score.steps:
        raise Refusal(wording.NO_MOVES)
    refuse_if_near_live(tx.db, asker, score.variant, positions_in(score))
    slot = _readers_slot(viewer.new_slot(score.reference), asker)
    task = AnalyseGame(chat=chat, asker=asker, slot=slot, reference=score.reference)
    if stored := _stored(context, score):
        task.show(tx, review_pages.summary(score, *stored))
    else:
        task.submit(tx, chat.platform, asker)
        task.say(tx, wording.progress(score, 0))


def _readers_slot(slot: str, reader: Player) -> str:
    """Each reader of a review has a message of their own."""
    return f"{slot.partition(':for:')[0]}:for:{reader.id}"


def _stored(context: Context, score: Score) -> tuple[Review, bytes] | None:
    row = reviews.load(context.tx.db, score.reference)
    return row and (review_pages.FINDINGS.validate_json(row[0]), row[1])
