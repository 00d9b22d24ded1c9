"""/forget."""

from functools import partial
from itertools import batched
from typing import ClassVar

from bot import referee, results
from bot.commands.context import Context
from bot.commands.registry import button, command
from bot.jobs import Transaction
from bot.keyboards import payload
from bot.reply import Button, Refusal, Reply
from bot.request import Command
from bot.tasks import Result, Task, Tools
from bot.wording import labels, refusals, settings
from rules.game import Ending, Outcome
from storage import finding, forgetting, games, players
from storage.records import Status
from storage.values import Chat


@command("forget", "Resign your games and erase your name, ids and settings")
def forget(context: Context, _: Command) -> Reply:
    player = context.player
    open_games = finding.of_player(context.tx.db, player.id, Status.PLAYING)
    yes = Button(labels.REALLY_FORGET, payload("forget", player.id, 1), "danger")
    no = Button(labels.CANCEL, payload("forget", player.id, 0))
    return Reply(settings.really_forget(player, len(open_games)), ((yes, no),), private=True)


@button("forget")
def answer_forget(context: Context, asker: int, confirmed: int) -> Reply:
    tx, player = context.tx, context.player
    if asker != player.id:
        raise Refusal(refusals.NOT_YOUR_QUESTION)
    if not confirmed:
        return Reply(settings.NOT_FORGOTTEN, replaces=True)
    results.withdraw_everywhere(tx, player)
    forgetting.erase(tx.db, player, settings.FORMER_PLAYER)
    FinishForgetting(player_id=player.id, private=player.person.private_chat).submit(
        tx, context.request.chat.platform
    )
    return Reply(settings.FORGOTTEN, replaces=True)


class FinishForgetting(Task, frozen=True):
    """In short transactions, so that other people's moves get in between."""

    attempts: ClassVar[int | None] = None
    player_id: int
    private: Chat

    async def run(self, tools: Tools) -> Result:
        while await tools.transact(self._leave_a_game):
            pass
        while await tools.transact(lambda tx: forgetting.erase_more(tx.db, self.player_id, self.private)):
            pass
        played = await tools.transact(lambda tx: forgetting.games_of(tx.db, self.player_id))
        for some in batched(played, forgetting.ROWS_AT_A_TIME, strict=False):
            await tools.transact(partial(self._unseat, some))
        return lambda _: None

    def _leave_a_game(self, tx: Transaction) -> bool:
        """Whether there was one."""
        player = players.load(tx.db, self.player_id)
        for status in (Status.CHALLENGE, Status.PLAYING):
            for game_id in finding.of_player(tx.db, player.id, status):
                if not (record := games.load(tx.db, game_id)) or (side := record.side_of(player)) is None:
                    continue
                if status is Status.CHALLENGE:
                    referee.withdraw(tx, record, Status.CANCELLED)
                else:
                    referee.finish(tx, record, Outcome(Ending.RESIGNATION, side.other), player, ping=True)
                return True
        return False

    def _unseat(self, game_ids: tuple[int, ...], tx: Transaction) -> None:
        forgetting.unseat(tx.db, self.player_id, game_ids)
