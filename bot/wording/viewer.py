"""The text under a recorded game's board, and the list of an import's games."""

from bot.score import Score
from bot.text import Bold, Code, Text, Wording, lines
from bot.wording import captions, phrases
from rules.game import Action, Game, first_side
from storage.imports import Import, Reading
from storage.records import GameRecord

STEPS = {
    "back": "Back",
    "forward": "Forward",
    "start": "Start",
    "leap back": "-10",
    "leap forward": "+10",
    "end": "End",
}


def heading(score: Score) -> Text:
    first = first_side(score.variant)
    players = " v ".join(f"{phrases.DISCS[side]} {score.names[side]}" for side in (first, first.other))
    name = f"#{score.game_id}" if score.game_id else score.reference
    return lines(t"{Bold(score.variant.name)} · record {name}", players)


def caption(score: Score, ply: int, stage: Game, record: GameRecord | None) -> Text:
    total = len(score.steps)
    if stage.last:
        place = t"{Bold(f'{ply}/{total}')} · {_action(score, stage.last[-1])}"
    else:
        place = t"{Bold(f'0/{total}' if total else 'No moves')} · {score.names[stage.to_move]} to move"
    ending: Wording | None = None
    if record and stage.outcome:
        ending = captions.result(record, stage.outcome)
    elif ply == total and score.error:
        ending = t"⚠️ {score.error}"
    elif ply == total and score.result != "*":
        ending = t"Result as recorded: {Bold(score.result)}"
    return lines(heading(score), place, _skipped(score, stage), ending)


def which_variant(file: Import, number: int) -> Text:
    if file.records == 1:
        return lines("These moves fit several variants, with different results. Which is it?")
    return lines(
        t"Game {number} fits several variants, with different results. Which is it?",
        "Your answer also settles the file's other games that fit it.",
    )


def record_list(file: Import, readings: list[Reading]) -> Text:
    return lines(
        t"{Bold(f'Import i{file.id}')} · choose one of its {file.records} games",
        *(t"{Bold(str(one.number))} · {one.title}{' ⚠️' * bool(one.error)}" for one in readings),
        t"Or name it: {Code(f'/replay i{file.id}.{file.records}')}" if len(readings) < file.records else None,
    )


def page_label(first: int, last: int) -> str:
    return f"Games {first}–{last}" if first < last else f"Game {first}"


def _action(score: Score, action: Action) -> str:
    who = score.names[action.side]
    if action.kind == "huff":
        missed = f", which could have captured {action.missed}" * bool(action.missed)
        return f"{who} huffed the piece on {action.text[1:]}{missed}."
    if action.kind == "force":
        return f"{who} forced the capture: {action.text} is taken back."
    return f"{who} played {action.text}"


def _skipped(score: Score, stage: Game) -> str | None:
    if stage.position.liable and not stage.outcome:
        return f"🔥 {score.names[stage.to_move.other]} skipped a capture."
    return None
