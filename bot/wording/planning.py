"""The words of plans and takebacks."""

from bot.text import Bold, Code, Mention, Text, Wording, lines, spans
from bot.wording import phrases
from bot.wording.lines import written
from rules.game import Side
from rules.moves import Move
from rules.paths import write_move
from storage.records import GameRecord

NO_TAKEBACKS = "Moves can be taken back only in an unrated game, and never in a tournament."
USE_UNDO = "Against the computer, send /undo."
TAKEBACK_ASKED_ALREADY = "A takeback has been asked for already."
TAKEBACK_SENT = spans("I have asked your opponent.")


def _as_typed(line: list[str]) -> str:
    pairs = zip(line[::2], line[1::2], strict=True)
    return ", then ".join(f"if {theirs} then {mine}" for theirs, mine in pairs)


def _example(record: GameRecord, side: Side) -> Code:
    variant = record.game.variant
    moves_first = variant.white_starts == (side is Side.WHITE)
    return Code(f"/plan {_as_typed(phrases.opening(variant, 2 + moves_first)[-2:])}")


def plan_list(record: GameRecord, side: Side, replaced: list[list[str]]) -> Text:
    if not record.plans[side]:
        return spans(t"No plan in game #{record.id}. One looks like this: {_example(record, side)}")
    return lines(
        Bold(f"Your plans in game #{record.id}"),
        *(f"· {'or ' * bool(at)}{_as_typed(line)}" for at, line in enumerate(record.plans[side])),
        *(f"No longer: {_as_typed(line)}" for line in replaced),
        "“Or if” is another move that they may make now; “then if” is one move later.",
        t"To drop them: {Code('/plan clear')}",
    )


def all_plans(plans_in: dict[int, list[list[str]]], most: int) -> Text:
    listed = [
        f"· #{game_id}: {phrases.clipped(_as_typed(plans[0]), 50)}"
        + f", and {len(plans) - 1} more" * (len(plans) > 1)
        for game_id, plans in plans_in.items()
        if plans
    ]
    return lines(
        Bold("Your plans") if listed else "No plans in any of your games.",
        *listed[:most],
        f"…and {len(listed) - most} more." if len(listed) > most else None,
        t"To see or set one game's, name it: {Code(f'/plan #{min(plans_in)}')}",
    )


def plan_on_own_turn(record: GameRecord) -> Wording:
    return t"It is your turn in game #{record.id}. Move first, and then plan your answers to their reply."


def plan_shape(record: GameRecord, side: Side, most: int) -> Wording:
    return t"A plan is their move, then yours, up to {most} in all: {_example(record, side)}"


def plan_reads_two_ways(line: list[str], clause: list[str]) -> Wording:
    first, second = _as_typed(line), _as_typed(clause)
    return lines(
        "The plan is not set, as it can be read in two ways.",
        t"For either move now: {Code(f'/plan {first}, or {second}')}",
        t"For one after the other: {Code(f'/plan {first}, then {second}')}",
    )


def plan_is_illegal(move: str, reason: str) -> Wording:
    return t"The plan is not set, because of {phrases.clipped(move)}. {reason}"


def plan_past_the_end(move: str) -> Wording:
    return t"The plan is not set: the game would be over before {phrases.clipped(move)}."


def plan_meets_huff(move: str) -> Wording:
    return t"The plan is not set: after {move} you could huff, and that is yours to decide at the time."


def too_many_plans(most: int) -> Wording:
    return t"A game can hold {most} plans of yours. Drop them with {Code('/plan clear')}."


def played_as_planned(record: GameRecord, answered: str) -> Text:
    return spans(t"{phrases.player(record, record.game.to_move)} had planned the reply to {answered}.")


def stopped_by_offer(record: GameRecord, reply: Move) -> Text:
    return spans(
        t"I did not play your planned {write_move(record.game.variant.board, reply)} in game #{record.id}: "
        t"you are offered a draw, and a move would decline it. Your plans there are dropped."
    )


def takeback_asked(record: GameRecord, to: Side, ping: bool, theirs: list[str], yours: list[str]) -> Text:
    who = Mention(record.person(to)) if ping else phrases.player(record, to)
    asked, reply = (" and ".join(map(written, actions)) for actions in (theirs, yours))
    also = f" Your reply, {reply}, would go too." * bool(yours)
    return spans(
        t"{who}, {phrases.player(record, to.other)} asks to take back {asked} in game #{record.id}.{also}"
    )


def takeback_answered(record: GameRecord, side: Side, allowed: bool) -> Text:
    return spans(t"{phrases.player(record, side)} {'allowed' if allowed else 'refused'} the takeback.")
