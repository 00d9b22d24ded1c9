"""The tasks behind a tournament's table and its export."""

from functools import partial

from bot import exporting
from bot.jobs import Say, Transaction
from bot.reply import File, Reply
from bot.score import Score
from bot.tasks import Result, Task, Tools
from bot.text import spans
from bot.tournaments import sheets
from bot.tournaments.annotating import RULING
from bot.tournaments.spreadsheet import table_csv
from bot.tournaments.state import State
from bot.wording import exporting as export_wording
from bot.wording import tables as wording
from bot.workers import FILES
from rules.game import Ending
from storage.tournaments import Tournament
from storage.values import Chat


class _Publication(Task, frozen=True):
    tournament_id: int
    chat: Chat

    def give_up(self, tx: Transaction) -> None:
        tx.queue(self.chat, Say(Reply(spans(export_wording.FAILED))))


class ShowTournamentTable(_Publication, frozen=True):
    page: sheets.Page
    theme: str
    edits: str | None = None

    async def run(self, tools: Tools) -> Result:
        state = await State.read(self.tournament_id, tools.transact)
        reply = await FILES.run(
            partial(sheets.table_page, state, self.page, self.theme), exporting.LONGEST_WORK
        )
        return lambda tx: tx.queue(self.chat, Say(reply, self.edits))


class ExportTournament(_Publication, frozen=True):
    async def run(self, tools: Tools) -> Result:
        state = await State.read(self.tournament_id, tools.transact)
        table = await FILES.run(partial(table_csv, state), exporting.LONGEST_WORK)
        finished = [game.game_id for game in state.event.pairings if game.score and game.game_id]
        parts = await exporting.pdn_files(tools, finished, _is_worth_keeping)
        files = [
            File(wording.file_name(state.tournament, "csv"), table),
            *(
                File(wording.file_name(state.tournament, "pdn", number), part)
                for number, part in enumerate(parts, 1)
            ),
        ]
        return partial(self._send, state.tournament, files)

    def _send(self, tournament: Tournament, files: list[File], tx: Transaction) -> None:
        for file in files:
            tx.queue(self.chat, Say(Reply(wording.file_caption(tournament, file.name), file=file)))


def _is_worth_keeping(score: Score) -> bool:
    """A plain no-show has nothing to record, beyond the moves that the ballot made for it."""
    was_played = score.outcome is not None and score.outcome.ending not in (
        Ending.ABORTED,
        Ending.NO_FIRST_MOVE,
    )
    return was_played or RULING in score.tags
