"""The Hub protocol, version 2, by which draughts GUIs and match tools drive an engine."""

from collections.abc import Callable, Iterable

from engine.analysis import LARGEST_TABLE, Limits
from engine.hub_text import read_limits, read_line, read_move, read_position, write_error
from engine.hub_thinking import Thinking
from engine.loading import prepare
from engine.memory import Memory, new_memory
from rules.errors import RulesError
from rules.game import Game
from rules.variants import VARIANTS

# The protocol's names for the variants that it has.
HUB_VARIANTS = {
    "normal": "international",
    "bt": "breakthrough",
    "frisian": "frisian",
    "losing": "antidraughts",
}


class Hub:
    def __init__(self, say: Callable[[str], None], version: str) -> None:
        self.say, self.version = say, version
        self.variant = VARIANTS[HUB_VARIANTS["normal"]]
        self.game: Game | None = Game(self.variant, self.variant.start)
        self.limits = Limits(seconds=1)
        self.memory: Memory | None = None
        self.thinking: Thinking | None = None

    def serve(self, lines: Iterable[str]) -> None:
        try:
            for command, arguments in map(read_line, lines):
                if command == "quit":
                    break
                try:
                    self._obey(command, arguments)
                except (ValueError, RulesError) as error:
                    self.say(write_error(error))
        finally:
            self._stop()

    def _obey(self, command: str, arguments: dict[str, str]) -> None:
        match command:
            case "hub":
                self.say(f"id name=draughts-bot version={self.version}")
                self.say(f'param name=variant value=normal type=enum values="{" ".join(HUB_VARIANTS)}"')
                self.say("wait")
            case "set-param" if arguments.get("name") == "variant":
                if arguments.get("value") not in HUB_VARIANTS:
                    raise ValueError(f"the variants are {', '.join(HUB_VARIANTS)}")
                self.variant = VARIANTS[HUB_VARIANTS[arguments["value"]]]
                self.game, self.memory = Game(self.variant, self.variant.start), None
            case "init":
                self._ready_memory()
                self.say("ready")
            case "new-game":
                self.memory = None
                self._ready_memory()
            case "pos":
                self.game = None  # After a bad position, the one before it must not be searched.
                self.game = self._read_game(arguments)
            case "level":
                self.limits = read_limits(arguments)
            case "go":
                self._stop()
                if self.game is None or not self.game.moves():
                    raise ValueError("there is no position with a move to search")
                limits = Limits() if "ponder" in arguments else self.limits
                self.thinking = Thinking(
                    self.game, self._ready_memory(), limits, "think" in arguments, self.say
                )
            case "ponder-hit" if self.thinking:
                self.thinking.stop_after(1 if self.limits.seconds is None else self.limits.seconds)
            case "stop":
                self._stop()
            case "ping":
                self.say("pong")

    def _read_game(self, arguments: dict[str, str]) -> Game:
        start = read_position(self.variant, arguments["pos"]) if "pos" in arguments else self.variant.start
        game = Game(self.variant, start)
        for text in arguments.get("moves", "").split():
            game = game.move(read_move(game, text))
            # The GUI is the referee, and may play on where our rules call a draw.
            game = Game(self.variant, game.position) if game.outcome else game
        return game

    def _ready_memory(self) -> Memory:
        prepare(self.variant)
        self.memory = self.memory or new_memory(self.variant, LARGEST_TABLE)
        return self.memory

    def _stop(self) -> None:
        if self.thinking:
            self.thinking.stop()
        self.thinking = None
