"""The one task that keeps a tournament up to date: it pairs, starts the games and shows the standings."""

from functools import partial
from itertools import batched
from typing import ClassVar

from pydantic import PrivateAttr

from bot.jobs import Say, Transaction
from bot.keyboards import arrange, payload
from bot.platforms.base import Chore
from bot.reply import Button, Keyboard, Reply
from bot.tasks import Result, Task, Tools
from bot.text import Text
from bot.tournaments import progress, seating
from bot.tournaments.state import State
from bot.wording import standings as wording
from bot.workers import FILES
from rules.tournaments.event import BYE, Pairing
from rules.tournaments.rounds import Step, next_step
from storage import chats, pairings, tournaments
from storage.tournaments import Stage, Tournament
from storage.values import Chat

LONGEST_PAIRING = 120
PAIRING_RANK = -1  # Ahead of every picture and export.


def follow_up(tx: Transaction, tournament: Tournament) -> None:
    """Save a change, and see that whatever follows from it is done."""
    stored = tournaments.load(tx.db, tournament.id)
    if not stored.in_hand:
        DirectTournament(tournament_id=tournament.id).submit(tx, tournament.chat.platform)
    tournament.revision, tournament.in_hand, tournament.changed_at = stored.revision + 1, True, tx.now
    tournaments.save(tx.db, tournament)


def announce(tx: Transaction, tournament: Tournament, text: Text) -> None:
    tx.queue(tournament.chat, Say(Reply(text)))


def buttons_of(tournament: Tournament) -> Keyboard:
    actions = {
        Stage.OPEN: ("join", "leave", "start"),
        Stage.RUNNING: ("table", "game", "leave"),
        Stage.FINISHED: ("table", "export"),
        Stage.CANCELLED: (),
    }[tournament.stage]
    return arrange(
        [Button(wording.LABELS[action], payload("tournament", tournament.id, action)) for action in actions]
    )


def show_standings(tx: Transaction, state: State, step: Step | None = None) -> None:
    tournament = tournaments.load(tx.db, state.tournament.id)
    if tournament.stage is Stage.OPEN:
        text = wording.invitation(state, tx.now)
    elif tournament.stage is Stage.CANCELLED:
        text = wording.cancelled(tournament)
    elif step:
        games, threads = pairings.latest_round(tx.db, tournament.id), pairings.threads(tx.db, tournament)
        text = wording.standings(state, step.table, games, threads)
    else:
        return
    tx.queue(tournament.chat, Say(Reply(text, buttons_of(tournament)), slot=_slot(tournament)))


def _bring_standings_down(tx: Transaction, tournament: Tournament) -> None:
    """They are next shown in a new message, which is also the round's notice."""
    if old := chats.message_in_slot(tx.db, tournament.chat, _slot(tournament)):
        tx.queue(tournament.chat, Chore("delete", old))
    tournament.postings += 1


def _slot(tournament: Tournament) -> str:
    return f"tournament {tournament.id}" + f" {tournament.postings}" * bool(tournament.postings)


class DirectTournament(Task, frozen=True):
    """Every step is checked against the database as it commits, so it can be cut short anywhere."""

    attempts: ClassVar[int | None] = None
    tournament_id: int
    # A retry seats the game in the thread that was opened for it.
    _threads: dict[Pairing, Chat | None] = PrivateAttr(default_factory=dict)

    async def run(self, tools: Tools) -> Result:
        state, step = await State.read(self.tournament_id, tools.transact), None
        tournament = state.tournament
        if tournament.stage in (Stage.RUNNING, Stage.FINISHED):
            step = await FILES.run(partial(next_step, state.event), LONGEST_PAIRING, PAIRING_RANK)
            await tools.transact(partial(_take, state, step))
        # One game to a transaction, so that the moves of other games get in between.
        for pairing in await tools.transact(lambda tx: pairings.unfinished(tx.db, tournament.id)):
            if tournament.stage is Stage.CANCELLED:
                await tools.transact(partial(progress.stop_game, pairing=pairing))
            elif pairing.game_id is None:
                if pairing not in self._threads:
                    title = wording.thread_title(state, pairing)
                    self._threads[pairing] = await tools.platform.open_thread(tournament.chat, title)
                await tools.transact(
                    partial(seating.start_game, tournament.id, pairing, self._threads[pairing])
                )
        return partial(self._conclude, state, step)

    def _conclude(self, state: State, step: Step | None, tx: Transaction) -> None:
        tournament = tournaments.load(tx.db, self.tournament_id)
        if not step or not (step.due or (step.is_over and state.tournament.stage is Stage.RUNNING)):
            show_standings(tx, state, step)
        if tournament.revision == state.tournament.revision:
            tournament.in_hand = False
            tournaments.save(tx.db, tournament)
        else:
            self.submit(tx, tournament.chat.platform)


def _take(state: State, step: Step, tx: Transaction) -> None:
    tournament = tournaments.load(tx.db, state.tournament.id)
    if tournament.revision != state.tournament.revision or tournament.stage is not Stage.RUNNING:
        return
    if step.due:
        pairings.add(tx.db, tournament.id, step.due)
        tournament.reserve = step.reserve
        if not step.due[0].leg:
            _bring_standings_down(tx, tournament)
            _tell_of_byes(tx, state, step.due)
        follow_up(tx, tournament)
    elif step.is_over:
        tournament.stage = Stage.FINISHED
        _bring_standings_down(tx, tournament)
        announce(tx, tournament, wording.winners(state, step.table))
        follow_up(tx, tournament)


def _tell_of_byes(tx: Transaction, state: State, due: list[Pairing]) -> None:
    """A knock-out's byes are not among its pairings: they are whoever has no game in its first round."""
    round, playing = due[0].round, {seed for game in due if game.second != BYE for seed in game.pair}
    if round == 1 or any(game.second == BYE for game in due):
        idle = (state.field[seed].player.person for seed in state.event.active if seed not in playing)
        for some in batched(idle, wording.MOST_NAMES, strict=False):
            announce(tx, state.tournament, wording.byes(state.tournament, round, some))
