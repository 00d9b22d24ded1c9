"""Analysis in the background: one position at a time, so that live games never wait long for the engine."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil

from bot import review_pages, thinking
from bot.computer import ANALYSIS_RANK, think
from bot.exporting import load_stored
from bot.fair_play import refuse_if_near_live
from bot.jobs import Say, Transaction
from bot.replaying import redo
from bot.reply import Refusal, Reply
from bot.score import Score
from bot.tasks import Result, Task, Tools
from bot.text import Wording, spans
from bot.views import view_of
from bot.wording import analysis as wording
from bot.workers import FILES
from engine.review import MOST_PLIES, Review, Verdict, review
from rules.errors import RulesError
from rules.fen import read_fen
from rules.game import Game
from rules.position import Position
from rules.variants import VARIANTS, Variant
from storage import reviews
from storage.players import Player
from storage.values import Chat

POSITION_NODES = 3_000_000
LONGEST_WORK = 30
# Progress is shown after each third of a game, since every edit spends the chat's budget of messages.
FEWEST_POSITIONS_A_REPORT = 10


def stages_of(variant: Variant, start: Position, actions: Iterable[tuple[str, str]]) -> list[Game]:
    """The game at its start and after each action. The second player's first move has the number 1 too."""
    stages = [Game(variant, start, turns=int(start.white_to_move != variant.white_starts))]
    for kind, text in actions:
        if stages[-1].outcome:  # Draw rules never stop an imported record.
            stages[-1] = replace(stages[-1], outcome=None, counts={}, earlier=())
        stages.append(redo(stages[-1], kind, text))
    return stages


def positions_in(score: Score) -> Iterator[Position]:
    return map(score.position, range(min(len(score.steps), MOST_PLIES) + 1))


class _Analysis(Task, frozen=True):
    chat: Chat
    asker: Player
    slot: str

    @abstractmethod
    async def find(self, tools: Tools) -> Result: ...

    async def run(self, tools: Tools) -> Result:
        try:
            return partial(self._tell, await self.find(tools))
        except RulesError as error:
            return partial(self.say, wording=wording.cannot_analyse(error))

    def give_up(self, tx: Transaction) -> None:
        self.say(tx, wording.FAILED)

    def say(self, tx: Transaction, wording: Wording) -> None:
        self.show(tx, Reply(spans(wording)))

    def show(self, tx: Transaction, reply: Reply) -> None:
        tx.queue(self.chat, Say(reply, slot=self.slot))

    async def judge(self, tools: Tools, game: Game, nodes: int) -> Verdict:
        return await think(
            tools, self.chat, game.variant, partial(thinking.judge, game, nodes), ANALYSIS_RANK
        )

    def _tell(self, result: Result, tx: Transaction) -> None:
        """The asker's games may have moved on to a position in it since they asked."""
        try:
            result(tx)
        except Refusal as refusal:
            self.say(tx, refusal.reply.text)


class AnalysePosition(_Analysis, frozen=True):
    variant: str
    fen: str

    async def find(self, tools: Tools) -> Result:
        variant = VARIANTS[self.variant]
        game = Game(variant, read_fen(variant, self.fen))
        return partial(self._finish, game, await self.judge(tools, game, POSITION_NODES))

    def _finish(self, game: Game, verdict: Verdict, tx: Transaction) -> None:
        refuse_if_near_live(tx.db, self.asker, game.variant, [one.position for one in (game, *verdict.line)])
        self.show(tx, Reply(wording.position(game, verdict), picture=view_of(game, game.to_move)))


class AnalyseGame(_Analysis, frozen=True):
    reference: str

    async def find(self, tools: Tools) -> Result:
        if not (score := await tools.transact(partial(load_stored, self.reference))):
            return self.give_up
        actions = [(step.kind, step.text) for step in score.steps[:MOST_PLIES]]
        stages = await FILES.run(partial(stages_of, score.variant, score.start, actions), LONGEST_WORK)
        judged, third = count(), max(ceil(len(stages) / 3), FEWEST_POSITIONS_A_REPORT)

        async def judge(game: Game, nodes: int) -> Verdict:
            if 0 < (done := next(judged)) < len(stages) and done % third == 0:
                await tools.transact(partial(self.say, wording=wording.progress(score, done)))
            return await self.judge(tools, game, nodes)

        found = await review(stages, judge)
        chart = await FILES.run(partial(review_pages.draw_chart, score, found), LONGEST_WORK)
        return partial(self._finish, score, found, chart)

    def _finish(self, score: Score, found: Review, chart: bytes, tx: Transaction) -> None:
        reviews.save(tx.db, self.reference, review_pages.FINDINGS.dump_json(found).decode(), chart, tx.now)
        refuse_if_near_live(tx.db, self.asker, score.variant, positions_in(score))
        self.show(tx, review_pages.summary(score, found, chart))
