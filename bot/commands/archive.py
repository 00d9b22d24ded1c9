"""Recorded games: /replay, /gif, /pdn and /import."""

from dataclasses import replace

from bot import viewer
from bot.commands import scores
from bot.commands.context import Context
from bot.commands.registry import VARIANT_CHOICES, Option, button, command
from bot.commands.scores import SCORE
from bot.exporting import ExportAll, ExportGame, likely_size, played_by
from bot.importing import MOST_BYTES, ImportRecords
from bot.jobs import Say
from bot.keyboards import payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.tasks import Task
from bot.text import spans
from bot.wording import archive as wording
from bot.wording import exporting, importing, refusals
from rules.variants import BY_ANY_NAME, find_variant
from storage import imports
from storage.values import Chat

_VARIANT = Option(
    "variant",
    "If the file does not say, or says wrongly",
    choices=VARIANT_CHOICES,
)


@command("replay", "Step through a finished or imported game", SCORE)
def replay(context: Context, command: Command) -> Reply | None:
    reference = _reference(context, command.words)
    if not reference.startswith("i"):
        score = scores.load_score(context, reference)
        context.refuse_if_busy()
        viewer.open_score(context.tx, context.request.chat, score)
        return None
    import_id, _, number = reference[1:].partition(".")
    file = scores.load_import(context, int(import_id))
    if not number and file.records > 1:
        return viewer.record_list(context.tx.db, file)
    open_record(context, file.id, int(number or 1))
    return None


@button("step")
def step(context: Context, reference: str, ply: int, way: str) -> None:
    score, chat = scores.load_score(context, reference), context.request.chat
    if (to := viewer.ply_after(score, ply, way)) is None:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    if to == ply:
        raise Refusal(wording.AT_THE_END if ply else wording.AT_THE_START)
    slot = scores.slot_pressed(context)
    if not slot or slot.split(":")[1] != score.reference:
        # A forged press must not overwrite some other message, such as a live board.
        context.refuse_if_busy()
        slot = viewer.new_slot(score.reference)
    # Steps that wait in one slot merge, so a burst of taps costs one edit.
    context.tx.queue(chat, Say(viewer.board_at(context.tx.db, chat, score, to), slot=slot))


@button("records")
def turn_page(context: Context, import_id: int, first: int) -> Reply:
    file = scores.load_import(context, import_id)
    if not 1 <= first <= file.records:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return replace(viewer.record_list(context.tx.db, file, first), replaces=True)


@button("record")
def open_record(context: Context, import_id: int, number: int) -> None:
    file = scores.load_import(context, import_id)
    context.refuse_if_busy()
    viewer.open_record(context.tx, context.request.chat, file, scores.load_readings(context, file, number))


@button("variant")
def settle_variant(context: Context, import_id: int, number: int, variant: str) -> None:
    file = scores.load_import(context, import_id)
    if file.player_id != context.player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    if variant not in (reading.variant for reading in scores.load_readings(context, file, number)):
        raise Refusal(wording.ALREADY_SETTLED)
    imports.settle_variant(context.tx.db, file.id, variant)
    open_record(context, file.id, number)


@command("gif", "Animate a finished or imported game: about 11 KB a move", SCORE)
def gif(context: Context, command: Command) -> Reply | None:
    score = scores.load_score(context, _reference(context, command.words))
    if not score.steps:
        raise Refusal(wording.NO_MOVES)
    if context.looks.board == "text":  # Chosen to spare data.
        send = Button(exporting.SEND_ANYWAY, payload("gif", score.reference))
        return Reply(exporting.really_animate(likely_size(score)), ((send,),), private=True)
    animate(context, score.reference)
    return None


@button("gif")
def animate(context: Context, reference: str) -> None:
    score = scores.load_score(context, reference)
    _submit(context, ExportGame(chat=context.request.chat, reference=score.reference, as_animation=True))


@command("pdn", "Get a game, or all of yours, as a PDN file", replace(SCORE, help=f"{SCORE.help}. Or: all"))
def pdn(context: Context, command: Command) -> Reply | None:
    chat = context.request.chat
    if command.words.strip(" #").lower() != "all":
        reference = _reference(context, command.words, unfinished=True)
        score = scores.load_score(context, reference, unfinished=True)
        _submit(context, ExportGame(chat=chat, reference=score.reference))
        return None
    if not played_by(context.tx, context.player.id):
        raise Refusal(wording.NO_GAMES)
    if context.player.private_open is False and not context.request.discreet:
        raise Refusal(exporting.PRIVATE_CLOSED)
    private = Chat(chat.platform, context.player.person.id, private=True)
    _submit(
        context, ExportAll(chat=private, player_id=context.player.id, asked_in=None if chat.private else chat)
    )
    return None if chat.private else Reply(spans(exporting.SENT_PRIVATELY), private=True)


@command(
    "import",
    "Open a PDN file, or pasted moves",
    Option("file", f"A PDN file of up to {MOST_BYTES >> 20} MB", file=True),
    _VARIANT,
    Option("text", "PDN, or just the moves, in place of a file"),
)
def import_(context: Context, command: Command) -> None:
    variant, text = _split_variant(command.words.strip())
    if file := command.file:
        if file.size > MOST_BYTES:
            raise Refusal(importing.too_large(MOST_BYTES))
        if text:
            variant = find_variant(text).id
    elif not text:
        raise Refusal(importing.how_to(MOST_BYTES))
    chat, player = context.request.chat, context.player
    _submit(context, ImportRecords(chat=chat, player_id=player.id, source=file or text, variant=variant))


def _split_variant(words: str) -> tuple[str | None, str]:
    """The variant that the first words name, if they do, and the rest with its line ends."""
    for length in (2, 1):
        parts = words.split(maxsplit=length)
        if variant := BY_ANY_NAME.get("-".join(parts[:length]).lower()):
            return variant.id, "".join(parts[length:])
    return None, words


def _reference(context: Context, words: str, unfinished: bool = False) -> str:
    reference, rest = scores.split_reference(words)
    if rest:
        raise Refusal(wording.not_a_reference(words.strip(" #")))
    return reference or scores.implied(context, unfinished)


def _submit(context: Context, task: Task) -> None:
    context.refuse_if_busy()
    task.submit(context.tx, context.request.chat.platform, context.player)
