"""Tournaments: /tournament, and the Ready button of their quick games."""

from collections.abc import Callable
from dataclasses import replace

from bot import referee
from bot.commands import arbitrating, corresponding, entering
from bot.commands.conditions import names_format, read_conditions
from bot.commands.context import Context
from bot.commands.entries import own_entry, require_authority, require_stage, tournament_meant, visible
from bot.commands.registry import Handler, Option, button, command
from bot.commands.starting import TERMS
from bot.following import follow_in
from bot.jobs import ShowBoard
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.tournaments import directing, progress
from bot.tournaments.publishing import ExportTournament, ShowTournamentTable
from bot.tournaments.sheets import Page
from bot.tournaments.state import State
from bot.wording import refusals, rulings, standings
from bot.wording import tournaments as wording
from storage import pairings, tournaments
from storage.tournaments import Stage, Tournament

MOST_IN_A_CHAT = 8


def _suggest_players(context: Context, command: Command, typed: str) -> list[tuple[str, str]]:
    tournament, words = tournament_meant(context, "withdraw", command.words)
    field = entering.candidates(context, tournament, withdrawn=words.startswith("admit"))
    names = dict.fromkeys(entrant.player.person.name for entrant in field)
    return [(name, name) for name in names if entering.folded(typed) in entering.folded(name)]


@command(
    "tournament",
    "Run or play in a round robin, a Swiss or a knock-out",
    Option("action", "What to do", choices=tuple((label, word) for word, label in wording.ACTIONS.items())),
    Option(
        "format",
        "To create: its kind",
        choices=tuple((name, kind) for kind, name in standings.FORMATS.items()),
    ),
    *(option for option in TERMS if option.name in ("variant", "clock", "rating")),
    Option("rounds", "To create a Swiss: how many rounds", prefix="rounds "),
    Option("openings", "To create: draw openings by lot", choices=(("Balloted, both colours", "ballot"),)),
    Option("start", "To create: in 2h, 19:30 or 7:30pm. Left out, you start it", prefix="start "),
    Option("player", "To withdraw or admit: their name", suggest=_suggest_players),
    Option("game", "To extend or correct: the game's number", suggest=arbitrating.suggest_games, prefix="#"),
    Option("result", "To correct: the new score", choices=rulings.RESULTS),
    Option("time", "To extend: how much longer, such as 10m or 2d"),
    Option("number", "The tournament's number, if there are several here", prefix="T"),
    Option("title", "To create: its name", prefix="called "),
    for_admins=True,
)
def tournament_command(context: Context, command: Command) -> Reply | None:
    action, words = [*command.words.split(maxsplit=1), "", ""][:2]
    if handler := _WITH_WORDS.get(action := action.lower()):
        return handler(context, replace(command, words=words))
    if action not in _ACTIONS:
        return (
            _create(context, command) if names_format(command.words) else Reply(wording.USAGE, private=True)
        )
    tournament, words = tournament_meant(context, action, words)
    if action == "table" and words.lower() in ("text", "picture"):
        return _show_table(context, tournament, Page(words.lower() == "text"))
    return _ACTIONS[action](context, tournament)


@button("tournament", for_admins=True)
def tap_action(context: Context, tournament_id: int, action: str) -> Reply | None:
    if action not in _ACTIONS:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    return _ACTIONS[action](context, visible(context, tournament_id))


def _create(context: Context, command: Command) -> Reply | None:
    tx, request = context.tx, context.request
    if request.chat.private or request.chat.guest:
        raise Refusal(wording.NEEDS_GROUP)
    context.require_place_for_games()
    tournament = read_conditions(request, command.words, context.player, context.space, tx.now)
    if sum(not other.is_over for other in tournaments.in_chat(tx.db, request.chat)) >= MOST_IN_A_CHAT:
        raise Refusal(wording.too_many(MOST_IN_A_CHAT))
    tournaments.save(tx.db, tournament)
    directing.show_standings(tx, State.load(tournament.id, tx))
    return None


def _start(context: Context, tournament: Tournament) -> None:
    require_authority(context, tournament, Stage.OPEN)
    field = list(tournaments.field(context.tx.db, tournament.id).values())
    if len(field) < progress.FEWEST_PLAYERS:
        raise Refusal(wording.too_few(len(field)))
    progress.start(context.tx, tournament, field)


def _table(context: Context, tournament: Tournament) -> Reply | None:
    return _show_table(context, tournament, Page(context.looks.board == "text"))


@button("table")
def turn_page(context: Context, tournament_id: int, as_text: int, rows: int, columns: int) -> Reply | None:
    page = Page(bool(as_text), rows, columns)
    return _show_table(context, visible(context, tournament_id), page, context.request.about)


def _show_table(
    context: Context, tournament: Tournament, page: Page, edits: str | None = None
) -> Reply | None:
    chat = context.request.chat
    if tournament.stage is Stage.OPEN:
        invitation = standings.invitation(State.load(tournament.id, context.tx), context.tx.now)
        return Reply(invitation, directing.buttons_of(tournament))
    _require_games(context, tournament)
    theme = context.looks.theme
    task = ShowTournamentTable(tournament_id=tournament.id, chat=chat, page=page, theme=theme, edits=edits)
    task.submit(context.tx, chat.platform, context.player)
    return None


def _export(context: Context, tournament: Tournament) -> None:
    _require_games(context, tournament)
    chat = context.request.chat
    ExportTournament(tournament_id=tournament.id, chat=chat).submit(context.tx, chat.platform, context.player)


def _require_games(context: Context, tournament: Tournament) -> None:
    if tournament.stage is not Stage.RUNNING and not pairings.latest_round(context.tx.db, tournament.id):
        raise Refusal(wording.not_now(tournament))


def _own_game(context: Context, tournament: Tournament) -> Reply | None:
    require_stage(tournament, Stage.RUNNING)
    tx = context.tx
    pairing = progress.pairing_in_hand(tx, tournament, own_entry(context, tournament))
    if not (record := progress.game_in_play(tx, pairing) if pairing else None):
        raise Refusal(wording.NO_GAME)
    thread = pairings.threads(tx.db, tournament).get(record.id)
    if thread and thread != context.request.chat and not context.request.chat.private:
        return Reply(wording.played_in(record, thread), private=True)
    if context.player.private_open and thread != context.request.chat:
        return corresponding.tap_game(context, record.id)
    board = follow_in(tx, record, context.request.chat)
    tx.queue(board.chat, ShowBoard(record.id, record.revision, fresh=True, asked_for=True))
    return None


@button("ready")
def ready(context: Context, game_id: int) -> None:
    record = context.load(game_id)
    if (side := context.take_seat(record)) not in record.absent:
        raise Refusal(wording.ALREADY_READY)
    record.absent.remove(side)
    if record.absent:
        referee.publish(context.tx, record)
    else:
        record.revision += 1
        referee.restart_turn(context.tx, record, wording.both_ready(record, side.other))


_ACTIONS: dict[str, Callable[[Context, Tournament], Reply | None]] = {
    "join": entering.join,
    "leave": entering.leave,
    "start": _start,
    "table": _table,
    "game": _own_game,
    "export": _export,
}
_WITH_WORDS: dict[str, Handler] = {
    "create": _create,
    "extend": arbitrating.extend,
    "withdraw": entering.withdraw,
    "admit": entering.admit,
    "correct": arbitrating.correct,
    "cancel": arbitrating.cancel,
    "log": arbitrating.log,
}
