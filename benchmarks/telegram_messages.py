"""Count what brisk one-tap moves cost in Telegram messages."""

import re
from random import Random

from benchmarks.figures import Figure
from tests.rooms.telegram import open_room

THINKING_SECONDS = 4
FREE_CALLS = {"getUpdates", "answerCallbackQuery"}
MOVE_LABEL = re.compile(r"\d+\D\d+.*")


async def tap_through_a_game(database_path, random):
    """For each move of a random game, whether it let the opponent huff, and the calls that it made."""
    costs = []
    async with open_room(database_path) as room:
        *_, challenge = await room.command("Ada", "play", opponent="Bayo", side="first")
        *_, board = await room.press("Bayo", "Accept", challenge)
        while moves := list(filter(MOVE_LABEL.fullmatch, board.buttons)):
            await room.wait(THINKING_SECONDS)
            before = len(room.telegram.calls)
            shown = await room.press(("Ada", "Bayo")[len(costs) % 2], random.choice(moves), board)
            board = next(seen for seen in reversed(shown) if seen.picture)
            calls = [call.method for call in room.telegram.calls[before:] if call.method not in FREE_CALLS]
            costs.append((any(label.startswith("Huff") for label in board.buttons), tuple(calls)))
        assert room.telegram.floods == 0
    return costs


async def measure(inputs, folder):
    games = range(inputs.scale.rounds)
    return [cost for game in games for cost in await tap_through_a_game(folder / f"{game}.db", Random(game))]


def figures(inputs):
    # A huff comes on a fresh board, so that a reaction to it cannot be meant for an earlier one.
    counts = [len(calls) for offers_huff, calls in inputs.run(measure) if not offers_huff]
    assert all(counts), "A move showed no board"
    yield Figure("Telegram messages, against one-tap moves", sum(counts), len(counts), "", at_most=1)
