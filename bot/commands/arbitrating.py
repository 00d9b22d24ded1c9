"""The actions of /tournament that are its organiser's and the admins' alone."""

import re

from bot.commands.choosing import GAME_NUMBER
from bot.commands.conditions import read_extension
from bot.commands.context import Context
from bot.commands.entries import never_mind, require_authority, tournament_meant, visible
from bot.commands.registry import button
from bot.keyboards import arrange, payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.text import plain, spans
from bot.tournaments import ruling
from bot.tournaments.state import State
from bot.wording import refusals
from bot.wording import rulings as wording
from bot.wording.standings import game_line
from bot.wording.tournaments import DONE
from rules.tournaments.event import Pairing, Score
from storage import chats, games, pairings, rulings, tournaments
from storage.tournaments import Stage, Tournament

RULINGS_TO_A_PAGE, GAMES_SEARCHED = 10, 300
_BARE_NUMBER = re.compile(r"(?<!\S)[0-9]{1,15}(?!\S)")
_SCORES = {"2-0": Score.FIRST, "1-1": Score.DRAW, "0-2": Score.SECOND, "0-0": Score.NEITHER}
_GOING_ON, _SCORED = (Stage.OPEN, Stage.RUNNING), (Stage.RUNNING, Stage.FINISHED)


def extend(context: Context, command: Command) -> Reply | None:
    game_id, words = _game_meant(context, command.words)
    if game_id:
        tournament, words = _game_of(context, game_id)[0], re.sub(r"(?i)\bt+\d+\b", "", words)
    else:
        tournament, words = tournament_meant(context, "extend", words)
    require_authority(context, tournament, *_GOING_ON)
    ruling.extend(context.tx, tournament, context.player, read_extension(words), game_id)
    return _acknowledged(context, tournament)


def correct(context: Context, command: Command) -> Reply | None:
    game_id, words = _game_meant(context, _BARE_NUMBER.sub(r"#\g<0>", command.words))
    if not (game_id := game_id or _game_of_thread(context)):
        raise Refusal(wording.WHICH_GAME)
    tournament, pairing = _game_of(context, game_id)
    require_authority(context, tournament, *_SCORED)
    if score := next((_SCORES[word] for word in words.replace("–", "-").split() if word in _SCORES), None):
        ruling.correct(context.tx, tournament, context.player, pairing, score)
        return _acknowledged(context, tournament)
    field = tournaments.field(context.tx.db, tournament.id, *pairing.pair)
    first, second = (field[seed].player.person for seed in (pairing.first, pairing.second))
    labels = (
        wording.wins_label(first, Score.FIRST),
        wording.DRAW,
        wording.wins_label(second, Score.SECOND),
        wording.NEITHER,
    )
    choices = [
        Button(label, payload("correct", game_id, word)) for label, word in zip(labels, _SCORES, strict=True)
    ]
    return Reply(
        wording.which_result(pairing, first, second), arrange(choices, [never_mind(context)]), private=True
    )


@button("correct", for_admins=True)
def choose_result(context: Context, game_id: int, score: str) -> Reply:
    if score not in _SCORES:
        raise Refusal(refusals.UNKNOWN_BUTTON)
    correct(context, Command("tournament", f"#{game_id} {score}"))
    return Reply(DONE, replaces=True)


def cancel(context: Context, command: Command) -> Reply:
    tournament, _ = tournament_meant(context, "cancel", command.words)
    require_authority(context, tournament, *_GOING_ON)
    yes = Button(wording.REALLY_CANCEL, payload("call-off", tournament.id), "danger")
    return Reply(wording.really_cancel(tournament), ((yes, never_mind(context)),), private=True)


@button("call-off", for_admins=True)
def confirm_cancellation(context: Context, tournament_id: int) -> Reply:
    require_authority(context, tournament := visible(context, tournament_id), *_GOING_ON)
    ruling.cancel(context.tx, tournament, context.player)
    return Reply(DONE, replaces=True)


def log(context: Context, command: Command) -> Reply:
    return _log(context, tournament_meant(context, "log", command.words)[0], 0)


@button("rulings")
def older_rulings(context: Context, tournament_id: int, skip: int) -> Reply:
    return _log(context, visible(context, tournament_id), skip)


def _log(context: Context, tournament: Tournament, skip: int) -> Reply:
    found = rulings.newest_first(context.tx.db, tournament.id, skip, RULINGS_TO_A_PAGE + 1)
    older = Button(wording.OLDER, payload("rulings", tournament.id, skip + RULINGS_TO_A_PAGE))
    text = wording.log(tournament, found[:RULINGS_TO_A_PAGE])
    return Reply(text, ((older,),) * (len(found) > RULINGS_TO_A_PAGE), replaces=bool(skip))


def suggest_games(context: Context, command: Command, typed: str) -> list[tuple[str, str]]:
    tournament, _ = tournament_meant(context, "correct", command.words)
    latest = pairings.rounds_paired(context.tx.db, tournament.id)
    # A round robin has a game in each round for every two of its rounds, or for every four if it is double.
    rounds = GAMES_SEARCHED // max(1, tournament.rounds // 4)
    state = State.load(tournament.id, context.tx, first=latest - rounds)
    newest = [game for game in reversed(state.event.pairings[-GAMES_SEARCHED:]) if game.game_id]
    choices = ((plain(spans(game_line(state, game))), str(game.game_id)) for game in newest)
    return [choice for choice in choices if typed.casefold() in choice[0].casefold()]


def _game_meant(context: Context, words: str) -> tuple[int | None, str]:
    """The game that is named, or whose board is replied to, and the other words."""
    if named := GAME_NUMBER.search(words):
        return int(named[1]), GAME_NUMBER.sub(" ", words, count=1)
    about = context.request.about
    message = chats.find_message(context.tx.db, context.request.chat, about) if about else None
    return message.game_id if message else None, words


def _game_of_thread(context: Context) -> int | None:
    db, request = context.tx.db, context.request
    # A tournament's own chat shows many games.
    if request.parent and not tournaments.in_chat(db, request.chat):
        return next((post.game_id for post in chats.latest_messages(db, request.chat, context.tx.now)), None)
    return None


def _game_of(context: Context, game_id: int) -> tuple[Tournament, Pairing]:
    record = games.load(context.tx.db, game_id)
    if (
        record
        and record.tournament_id
        and (pairing := pairings.of_game(context.tx.db, record.tournament_id, game_id))
    ):
        return visible(context, record.tournament_id), pairing
    raise Refusal(wording.not_a_tournament_game(game_id))


def _acknowledged(context: Context, tournament: Tournament) -> Reply | None:
    """The announcement is answer enough where it will be seen."""
    return None if context.request.chat == tournament.chat else Reply(DONE, private=True)
