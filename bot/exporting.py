"""The tasks behind /pdn and /gif. The sender's right to see the game was checked when they asked."""

from collections.abc import Callable
from functools import partial
from itertools import batched

from bot import viewer
from bot.jobs import Say, Transaction
from bot.reply import File, Reply
from bot.score import Score
from bot.tasks import Result, Task, Tools
from bot.text import spans
from bot.tournaments.annotating import annotated
from bot.views import view_of
from bot.wording import exporting as wording
from bot.workers import FILES
from renderers.animation import animation
from storage import finding, games, imports, players
from storage.database import Db
from storage.records import GameRecord, Status
from storage.values import Chat

LONGEST_WORK = 120
ANIMATION_RANK = 1
# Both keep a file under Discord's limit of 10 MiB.
MOST_PLIES_ANIMATED = 600
MOST_FILE_BYTES = 8 << 20
# Measured. Every frame but the first holds only what has changed.
BYTES_A_FRAME, FRAMES_FOR_THE_FIRST = 5500, 5
# Loaded in one transaction, for which every move in every chat waits.
GAMES_AT_ONCE = 10


def written(scores: list[Score]) -> bytes:
    return "".join(f"{score.pdn()}\n" for score in scores).encode()


def likely_size(score: Score) -> int:
    """Of its animation, in bytes."""
    return BYTES_A_FRAME * (min(len(score.steps), MOST_PLIES_ANIMATED) + FRAMES_FOR_THE_FIRST)


def animated(score: Score) -> bytes:
    plies = range(min(len(score.steps), MOST_PLIES_ANIMATED) + 1)
    return animation([view_of(score.stage(ply)) for ply in plies])


class _Export(Task, frozen=True):
    chat: Chat

    def give_up(self, tx: Transaction) -> None:
        tx.queue(self.chat, Say(Reply(spans(wording.FAILED))))


class ExportGame(_Export, frozen=True):
    reference: str
    as_animation: bool = False

    async def run(self, tools: Tools) -> Result:
        of_game = Score.of_game if self.as_animation else annotated
        if not (score := await tools.transact(partial(load_stored, self.reference, of_game=of_game))):
            return self.give_up
        if self.as_animation:
            data = await FILES.run(partial(animated, score), LONGEST_WORK, ANIMATION_RANK)
            file = File(wording.file_name(score, "gif"), data, wording.animation_described(score))
            reply = Reply(wording.animation_caption(score, MOST_PLIES_ANIMATED, len(data)), file=file)
        else:
            data = await FILES.run(partial(written, [score]), LONGEST_WORK)
            reply = Reply(wording.pdn_caption(score), file=File(wording.file_name(score, "pdn"), data))
        return lambda tx: tx.queue(self.chat, Say(reply, slot=viewer.new_slot(self.reference)))


class ExportAll(_Export, frozen=True):
    player_id: int
    asked_in: Chat | None = None

    async def run(self, tools: Tools) -> Result:
        ids = await tools.transact(lambda tx: played_by(tx, self.player_id))
        return partial(self._send, len(ids), await pdn_files(tools, ids))

    def _send(self, count: int, parts: list[bytes], tx: Transaction) -> None:
        apology = wording.not_delivered(players.load(tx.db, self.player_id).person)
        for number, part in enumerate(parts, 1):
            file = File(wording.collection_name(number), part)
            reply = Reply(wording.collection(count, number, len(parts)), file=file)
            otherwise = (self.asked_in, apology) if self.asked_in and number == 1 else None
            tx.queue(self.chat, Say(reply, otherwise=otherwise))


def played_by(tx: Transaction, player_id: int) -> list[int]:
    begun = (finding.of_player(tx.db, player_id, status) for status in (Status.OVER, Status.PLAYING))
    return sorted(game_id for ids in begun for game_id in ids)


async def pdn_files(
    tools: Tools, ids: list[int], keeps: Callable[[Score], bool] | None = None
) -> list[bytes]:
    """As few files as will hold the games."""
    parts = [bytearray()]
    for batch in batched(ids, GAMES_AT_ONCE, strict=False):
        scores = list(filter(keeps, await tools.transact(partial(_annotated_games, batch))))
        data = await FILES.run(partial(written, scores), LONGEST_WORK)
        if len(parts[-1]) + len(data) > MOST_FILE_BYTES:
            parts.append(bytearray())
        parts[-1] += data
    return [bytes(part) for part in parts if part]


def _annotated_games(ids: tuple[int, ...], tx: Transaction) -> list[Score]:
    return [annotated(tx.db, record) for game_id in ids if (record := games.load(tx.db, game_id))]


def load_stored(
    reference: str, tx: Transaction, of_game: Callable[[Db, GameRecord], Score] = Score.of_game
) -> Score | None:
    """None if it has been dropped since."""
    if reference.isdigit():
        record = games.load(tx.db, int(reference))
        return of_game(tx.db, record) if record else None
    import_id, number = map(int, reference.removeprefix("i").split("."))
    readings = imports.readings_of(tx.db, import_id, number, number)
    return Score.of_reading(import_id, readings[0]) if readings else None
