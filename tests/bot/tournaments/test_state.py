from functools import partial

from benchmarks import pairing
from bot.tournaments.state import ROUNDS_AT_A_TIME, State
from storage import pairings
from storage.values import Person


async def test_a_long_tournament_is_read_whole_but_in_parts(club, monkeypatch):
    await club.open("round-robin", 0)
    people, history = (
        [Person("terminal", str(n), f"P{n}") for n in range(40)],
        pairing.round_robin_history(40),
    )
    transact, sizes, in_rounds = club.room.service.transact, [], pairings.in_rounds
    await transact(partial(pairing.resume, 1, people, history))
    whole = await transact(partial(State.load, 1))

    def counted(*arguments):
        sizes.append(len(found := in_rounds(*arguments)))
        return found

    monkeypatch.setattr(pairings, "in_rounds", counted)
    assert (await State.read(1, transact)).event == whole.event
    assert list(whole.event.pairings) == history
    assert max(sizes) == 20 * ROUNDS_AT_A_TIME < len(history)
