"""Who plays in a tournament: joining, leaving, and being withdrawn or admitted by its organiser."""

import re
import unicodedata

from bot.commands.context import Context
from bot.commands.entries import (
    never_mind,
    own_entry,
    require_authority,
    require_stage,
    tournament_meant,
    visible,
)
from bot.commands.registry import button
from bot.jobs import Say
from bot.keyboards import arrange, payload
from bot.reply import Button, Keyboard, Refusal, Reply
from bot.request import Command
from bot.tournaments import directing, progress, ruling
from bot.wording import refusals, rulings
from bot.wording import tournaments as wording
from rules.tournaments.event import Format
from storage import pairings, players, tournaments
from storage.players import Player
from storage.rulings import Act
from storage.tournaments import Entrant, Stage, Tournament
from storage.values import FORMER

MOST_CANDIDATES = 4


def join(context: Context, tournament: Tournament) -> Reply:
    db, player = context.tx.db, context.player
    require_stage(tournament, Stage.OPEN, Stage.RUNNING)
    if not context.is_at(tournament.chat):
        raise Refusal(wording.JOIN_THERE)
    _check_room(context, tournament, player)
    if tournament.stage is Stage.RUNNING:
        return _ask_to_enter(context, tournament)
    seed = max(tournaments.field(db, tournament.id), default=0) + 1
    tournaments.save_entrants(db, tournament.id, Entrant(player, seed))
    directing.follow_up(context.tx, tournament)
    would_crowd_chat = not (player.private_open or context.request.discreet or context.request.personal)
    return Reply(wording.joined(tournament, player.person, would_crowd_chat), private=True)


def leave(context: Context, tournament: Tournament) -> Reply:
    require_stage(tournament, Stage.OPEN, Stage.RUNNING)
    entrant, person = own_entry(context, tournament), context.player.person
    if tournament.stage is Stage.OPEN:
        progress.leave(context.tx, tournament, entrant)
        return Reply(wording.left(tournament, person), private=True)
    yes = Button(wording.REALLY_LEAVE, payload("walk-out", tournament.id, context.player.id), "danger")
    return Reply(wording.really_leave(tournament, person), ((yes, never_mind(context)),), private=True)


@button("walk-out")
def confirm_leaving(context: Context, tournament_id: int, asker: int) -> Reply:
    if asker != context.player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    require_stage(tournament := visible(context, tournament_id), Stage.RUNNING)
    tx, entrant = context.tx, own_entry(context, tournament)
    opponents = progress.opponents_in_hand(tx, tournament, entrant)
    directing.announce(tx, tournament, wording.left(tournament, context.player.person, opponents))
    progress.leave(tx, tournament, entrant)
    return Reply(wording.DONE, replaces=True)


def withdraw(context: Context, command: Command) -> Reply:
    tournament, name = tournament_meant(context, "withdraw", command.words)
    require_authority(context, tournament, Stage.OPEN, Stage.RUNNING)
    if not (named := _named(context, command, name, candidates(context, tournament, withdrawn=False))):
        raise Refusal(rulings.WHICH_PLAYER)
    question = rulings.really_withdraw(tournament, named[0].player.person)
    return Reply(question, _choices(context, tournament, named), private=True)


@button("withdraw", for_admins=True)
def confirm_withdrawal(context: Context, tournament_id: int, player_id: int) -> Reply:
    require_authority(context, tournament := visible(context, tournament_id), Stage.OPEN, Stage.RUNNING)
    entrant = tournaments.entry_of(context.tx.db, tournament_id, player_id)
    if entrant is None or entrant.withdrawn:
        raise Refusal(rulings.WHICH_PLAYER)
    ruling.withdraw(context.tx, tournament, context.player, entrant)
    return Reply(wording.DONE, replaces=True)


def admit(context: Context, command: Command) -> Reply:
    tournament, name = tournament_meant(context, "admit", command.words)
    require_authority(context, tournament, Stage.RUNNING)
    if not (named := _named(context, command, name, candidates(context, tournament, withdrawn=True))):
        raise Refusal(rulings.NOBODY_TO_ADMIT)
    _check_room(context, tournament, named[0].player)
    question = rulings.really_admit(tournament, named[0].player.person, is_late=not named[0].seed)
    return Reply(question, _choices(context, tournament, named), private=True)


@button("admit", for_admins=True)
def confirm_admission(context: Context, tournament_id: int, player_id: int) -> Reply:
    """Only someone who was in it or has asked: a forged press must not enter a stranger."""
    require_authority(context, tournament := visible(context, tournament_id), Stage.RUNNING)
    db = context.tx.db
    has_asked = player_id in tournaments.asked_to_enter(db, tournament)
    is_known = has_asked or tournaments.entry_of(db, tournament_id, player_id)
    if not is_known or (player := players.load(db, player_id)).person.platform == FORMER:
        raise Refusal(rulings.NOBODY_TO_ADMIT)
    _check_room(context, tournament, player)
    ruling.admit(context.tx, tournament, context.player, player)
    return Reply(wording.DONE, replaces=True)


def candidates(context: Context, tournament: Tournament, withdrawn: bool) -> list[Entrant]:
    """A latecomer who has asked to enter counts as withdrawn, and has no seed."""
    db = context.tx.db
    field = list(tournaments.field(db, tournament.id).values())
    if withdrawn:
        late = tournaments.asked_to_enter(db, tournament) - {one.player.id for one in field}
        field += (Entrant(players.load(db, one), 0, withdrawn=True) for one in sorted(late))
    return [one for one in field if one.withdrawn == withdrawn and one.player.person.platform != FORMER]


def folded(name: str) -> str:
    """Without accents or case."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _check_room(context: Context, tournament: Tournament, player: Player) -> None:
    db = context.tx.db
    if entrant := tournaments.entry_of(db, tournament.id, player.id):
        if not entrant.withdrawn:
            is_own = player.id == context.player.id
            raise Refusal(wording.ALREADY_IN if is_own else rulings.already_in(player.person))
    elif tournament.stage is Stage.RUNNING and not _takes_latecomers(context, tournament):
        raise Refusal(wording.too_late_to_enter(tournament))
    elif len(tournaments.field(db, tournament.id)) >= progress.MOST_PLAYERS:
        raise Refusal(wording.full(progress.MOST_PLAYERS))


def _takes_latecomers(context: Context, tournament: Tournament) -> bool:
    latest = pairings.latest_round(context.tx.db, tournament.id)
    return tournament.format is Format.SWISS and all(game.round < tournament.rounds for game in latest)


def _ask_to_enter(context: Context, tournament: Tournament) -> Reply:
    tx, player = context.tx, context.player
    is_late = tournaments.entry_of(tx.db, tournament.id, player.id) is None
    organiser = players.load(tx.db, tournament.organiser_id).person
    label = rulings.player_label(Act.ADMIT, player.person)
    yes = Button(label, payload("admit", tournament.id, player.id), "good")
    question = Reply(rulings.asks_to_enter(tournament, organiser, player.person, is_late), ((yes,),))
    tx.queue(tournament.chat, Say(question, slot=tournaments.request_slot(tournament, player.id)))
    return Reply(wording.ASKED, private=True)


def _named(context: Context, command: Command, words: str, field: list[Entrant]) -> list[Entrant]:
    """By name too, since whoever has left the chat cannot be mentioned."""
    name, people = words.removeprefix("@").casefold(), [(one, one.player.person) for one in field]
    if mention := re.fullmatch(r"<@!?(\d+)>", name):  # As Discord writes one into a text option.
        return [one for one, person in people if person.id == mention[1]]
    if name:
        bare = folded(name)
        word = re.compile(rf"(?<!\w){re.escape(bare)}")
        found = (
            [one for one, person in people if name in (person.name.casefold(), person.username)]
            or [one for one, person in people if bare == folded(person.name)]
            or [one for one, person in people if word.search(folded(person.name))]
        )
        # No typing could part namesakes, so they get a button each.
        if len({one.player.person.name.casefold() for one in found}) > 1:
            raise Refusal(rulings.which_of([one.player.person for one in found], MOST_CANDIDATES))
        return found
    pointed = (*command.mentioned, context.request.replied_to)[0]
    return [one for one, person in people if pointed and pointed.id == person.id]


def _choices(context: Context, tournament: Tournament, named: list[Entrant]) -> Keyboard:
    def choice(one: Entrant) -> Button:
        act = Act.ADMIT if one.withdrawn else Act.WITHDRAW
        label = rulings.player_label(act, one.player.person, one.seed if len(named) > 1 else None)
        if one.withdrawn:
            return Button(label, payload("admit", tournament.id, one.player.id), "good")
        return Button(label, payload("withdraw", tournament.id, one.player.id), "danger")

    return arrange([choice(one) for one in named[:MOST_CANDIDATES]], [never_mind(context)])
