"""A search that a Hub GUI can interrupt."""

from collections.abc import Callable
from dataclasses import replace
from threading import Event, Thread, Timer
from time import monotonic

from engine.analysis import Limits, deepen
from engine.hub_text import write_done, write_error, write_info
from engine.memory import STOPPED, Memory
from rules.errors import RulesError
from rules.game import Game

QUIET_SECONDS = 0.1  # Spelling out a line takes longer than the first depths do.


class Thinking:
    """One search, in a thread of its own, so that `stop` and `ping` are heard."""

    def __init__(
        self, game: Game, memory: Memory, limits: Limits, hurry: bool, say: Callable[[str], None]
    ) -> None:
        self.memory, self.say = memory, say
        self.has_move, self.timer = Event(), Timer(0, self.stop)
        limits = Limits(depth=1) if hurry and len(game.moves()) == 1 else limits
        self.thread = Thread(target=self._run, args=(game, limits), daemon=True)
        self.thread.start()

    def stop_after(self, seconds: float) -> None:
        self.timer.cancel()
        self.timer = Timer(seconds, self.stop)
        self.timer.start()

    def stop(self) -> None:
        self.timer.cancel()
        self.has_move.wait()
        if self.thread.is_alive():
            self.memory.state[STOPPED] = 1
        self.thread.join()

    def _run(self, game: Game, limits: Limits) -> None:
        started = monotonic()
        try:
            for best in deepen(game, self.memory, limits):
                self.has_move.set()
                if told := monotonic() - started > QUIET_SECONDS:
                    self.say(write_info(best, monotonic() - started))
            if not told:
                self.say(write_info(replace(best, actions=best.actions[:8]), monotonic() - started))
            self.say(write_done(best))
        except RulesError as error:
            self.say(write_error(error))
        finally:
            self.has_move.set()
