"""/puzzle."""

from contextlib import suppress
from dataclasses import replace

from bot import puzzling
from bot.commands.choosing import own_games, which_game
from bot.commands.context import Context
from bot.commands.registry import Option, button, command
from bot.keyboards import arrange, payload
from bot.reply import PAYLOAD_BYTES, Button, Keyboard, Refusal, Reply
from bot.request import Command
from bot.text import Wording, lines
from bot.views import view_of
from bot.wording import puzzles as wording
from bot.wording import refusals
from engine.puzzles import Grade, Puzzle, puzzle_file
from rules.errors import RulesError
from rules.game import Game
from rules.notation import read_move
from rules.spelling import read_square
from rules.variants import DEFAULT_VARIANT, VARIANTS, Variant, find_variant
from storage import chats, imports, puzzles
from storage.puzzles import Attempt, State

DAILY = "daily"
_KINDS = (*Grade, DAILY)
_WITH_PUZZLES = [variant for variant in VARIANTS.values() if puzzle_file(variant).exists()]


@command(
    "puzzle",
    "Find the winning combination",
    Option(
        "variant",
        "That of your last puzzle, unless you choose",
        choices=tuple((variant.name, variant.id) for variant in _WITH_PUZZLES),
    ),
    Option("grade", "How hard, or the puzzle of the day", choices=tuple((k.title(), str(k)) for k in _KINDS)),
    Option("move", "Your answer to the puzzle that you have open, like 32-28"),
)
def puzzle(context: Context, command: Command) -> Reply:
    context.require_place_for_games()
    db, words = context.tx.db, command.words.lower().split()
    last = puzzles.load(db, puzzles.solver(db, context.player.id).attempt_id or 0)
    kinds, rest = {word for word in words if word in _KINDS}, " ".join(w for w in words if w not in _KINDS)
    if any(map(str.isdigit, rest)):
        if kinds or _variant_named(rest.split()[0]):
            raise Refusal(wording.MOVE_ALONE)
        return _answer_typed(context, last, rest)
    if len(kinds) > 1:
        raise Refusal(refusals.named_twice("grade"))
    if not words and last and last.state is State.OPEN:
        return _question(context, last)
    usual = VARIANTS[last.variant if last else context.space.variant]
    usual = usual if usual in _WITH_PUZZLES else DEFAULT_VARIANT
    if not (variant := _variant_named(rest) if rest else usual):
        raise Refusal(wording.unknown_words(rest))
    return _deal(context, variant, "".join(kinds))


@button("puzzle")
def tap_answer(context: Context, attempt_id: int, ply: int, key: str) -> Reply:
    attempt = _own_open(context, attempt_id, ply)
    if not (choice := puzzling.choices(_stage(attempt, ply)).get(key)):
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return replace(_answer(context, attempt, choice[1]), replaces=True)


@button("in-puzzle")
def answer_as_typed(context: Context, attempt_id: int, ply: int, text: str) -> Reply:
    return _answer_typed(context, _own_open(context, attempt_id, ply), text)


@button("quit-puzzle")
def give_up(context: Context, attempt_id: int, ply: int) -> Reply:
    return replace(_fail(context, _own_open(context, attempt_id, ply), wording.GAVE_UP), replaces=True)


@button("solution")
def show_solution(context: Context, attempt_id: int, ply: int) -> Reply:
    attempt = _own(context, attempt_id)
    solved = Puzzle.read(attempt.puzzle)
    if attempt.state is State.OPEN or ply > len(solved.line):
        raise Refusal(wording.NOT_OVER if attempt.state is State.OPEN else refusals.UNKNOWN_BUTTON)
    label, to = (wording.STEP, ply + 1) if ply < len(solved.line) else (wording.FROM_THE_START, 0)
    shown = _board(context, attempt, ply, wording.solution(solved, ply), _afterwards(attempt, label, to))
    return replace(shown, replaces=True)


@button("next-puzzle")
def next_puzzle(context: Context, attempt_id: int) -> Reply:
    context.require_place_for_games()
    attempt = _own(context, attempt_id)
    return _deal(context, VARIANTS[attempt.variant], "" if puzzling.day_of(attempt) else attempt.kind)


def answer_if_meant(context: Context, command: Command) -> Reply | None:
    """A bare move is for the sender's puzzle if it replies to no game, and no other board has come since."""
    db, chat, about = context.tx.db, context.request.chat, context.request.about
    if about and chats.find_message(db, chat, about):
        return None
    solver = puzzles.solver(db, context.player.id)
    attempt = puzzles.load(db, solver.attempt_id) if solver.attempt_id else None
    if not attempt or attempt.state is not State.OPEN or solver.asked_in != _place(context):
        return None
    text = command.words if command.name == "move" else f"{command.name} {command.words}"
    since = [post for post in chats.latest_messages(db, chat, context.tx.now) if post.at > solver.asked_at]
    files = imports.of_player(db, context.player.id)
    if about or not (since or any(file.chat == chat.key and file.at > solver.asked_at for file in files)):
        return _answer_typed(context, attempt, text)
    if chat.private and not any(post.called_up for post in since):
        _ask_puzzle_or_game(context, command, payload("in-puzzle", attempt.id, attempt.ply, text))
    return None


def _ask_puzzle_or_game(context: Context, command: Command, answer: str) -> None:
    records = map(context.load, own_games(context))
    if waiting := [record for record in records if record.side_of(context.player) is record.game.to_move]:
        games = which_game(context, command.name, command.words, waiting).reply.buttons
        first = [Button(wording.THE_PUZZLE, answer)] * (len(answer.encode()) <= PAYLOAD_BYTES)
        raise Refusal(wording.PUZZLE_OR_GAME, arrange(first, [choice for row in games for choice in row]))


def _place(context: Context) -> str:
    return "" if context.request.chat.private else context.request.chat.key


def _deal(context: Context, variant: Variant, kind: str) -> Reply:
    """An open puzzle of this kind comes back, so a streak cannot be kept by passing over the hard ones."""
    if variant not in _WITH_PUZZLES:
        raise Refusal(wording.none_for(variant, _WITH_PUZZLES))
    db, player_id, today = context.tx.db, context.player.id, puzzling.day_at(context.tx.now)
    attempt = puzzles.latest(db, player_id, variant.id, str(today) if kind == DAILY else kind)
    if kind == DAILY:
        attempt = attempt or puzzles.begin(
            db, player_id, variant.id, str(today), str(puzzling.daily(variant, today))
        )
    elif not attempt or attempt.state is not State.OPEN:
        fresh = puzzling.unseen(db, player_id, variant, Grade(kind) if kind else None, today)
        attempt = puzzles.begin(db, player_id, variant.id, kind, str(fresh))
    if attempt.state is State.OPEN:
        return _question(context, attempt)
    done = wording.DAILY_SOLVED if attempt.state is State.SOLVED else wording.DAILY_MISSED
    return _board(context, attempt, 0, done, _afterwards(attempt))


def _answer_typed(context: Context, attempt: Attempt | None, text: str) -> Reply:
    """What is no legal move is refused, and costs nothing."""
    if not attempt or attempt.state is not State.OPEN:
        raise Refusal(wording.NONE_OPEN)
    game = _stage(attempt, attempt.ply)
    if (square := text.removeprefix("huff").removeprefix("h").strip()) != text and square.isdigit():
        return _answer(context, attempt, game.huff(read_square(game.variant.board, square)))
    return _answer(context, attempt, game.move(read_move(game.variant, game.position, text)))


def _answer(context: Context, attempt: Attempt, after: Game) -> Reply:
    db, asked = context.tx.db, Puzzle.read(attempt.puzzle)
    if after.position != _stage(attempt, attempt.ply + 1).position:
        return _fail(context, attempt, wording.wrong(after.last[-1].text))
    attempt.ply = min(attempt.ply + 2, len(asked.line))
    if attempt.ply < len(asked.line):
        puzzles.save(db, attempt)
        return _question(context, attempt)
    solver = puzzling.finish(db, attempt, State.SOLVED)
    praise = wording.solved(asked, after, solver, puzzling.day_of(attempt) is not None)
    return _board(context, attempt, attempt.ply, praise, _afterwards(attempt))


def _fail(context: Context, attempt: Attempt, reason: Wording) -> Reply:
    text = lines(reason, wording.streak_ended(puzzles.solver(context.tx.db, attempt.player_id).streak))
    puzzling.finish(context.tx.db, attempt, State.FAILED)
    return _board(context, attempt, attempt.ply, text, _afterwards(attempt))


def _question(context: Context, attempt: Attempt) -> Reply:
    db, game = context.tx.db, _stage(attempt, attempt.ply)
    solver = replace(puzzles.solver(db, attempt.player_id), attempt_id=attempt.id)
    puzzles.save_solver(db, replace(solver, asked_in=_place(context), asked_at=context.tx.now))
    answers = [
        Button(label, payload("puzzle", attempt.id, attempt.ply, key))
        for key, (label, _) in puzzling.choices(game).items()
    ]
    buttons = arrange(answers, [Button(wording.GIVE_UP, payload("quit-puzzle", attempt.id, attempt.ply))])
    task = wording.task(game, Puzzle.read(attempt.puzzle), attempt.ply)
    return _board(context, attempt, attempt.ply, task, buttons)


def _board(context: Context, attempt: Attempt, ply: int, text: Wording, buttons: Keyboard) -> Reply:
    game, day = _stage(attempt, ply), puzzling.day_of(attempt)
    heading = wording.heading(game.variant, Puzzle.read(attempt.puzzle), day, context.player.person)
    # The daily puzzle is the same for the whole chat, so where it can be, it is solved out of sight.
    private = day is not None and not context.is_tap
    return Reply(lines(heading, text), buttons, view_of(game, _stage(attempt, 0).to_move), private)


def _afterwards(attempt: Attempt, label: str = wording.SOLUTION, ply: int = 0) -> Keyboard:
    solution = Button(label, payload("solution", attempt.id, ply))
    return ((solution, Button(wording.NEXT, payload("next-puzzle", attempt.id), "good")),)


def _stage(attempt: Attempt, ply: int) -> Game:
    return puzzling.stage_of(VARIANTS[attempt.variant], Puzzle.read(attempt.puzzle), ply)


def _own(context: Context, attempt_id: int) -> Attempt:
    attempt = puzzles.load(context.tx.db, attempt_id)
    if not attempt or attempt.player_id != context.player.id:
        raise Refusal(wording.NOT_YOURS if attempt else refusals.UNKNOWN_BUTTON)
    return attempt


def _own_open(context: Context, attempt_id: int, ply: int) -> Attempt:
    attempt = _own(context, attempt_id)
    if attempt.state is not State.OPEN or attempt.ply != ply:
        raise Refusal(wording.MOVED_ON if attempt.state is State.OPEN else wording.OVER)
    return attempt


def _variant_named(words: str) -> Variant | None:
    with suppress(RulesError):
        return find_variant(words)
    return None
