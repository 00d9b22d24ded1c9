"""From a request to its handler."""

from dataclasses import replace

from bot.commands import COMMANDS
from bot.commands.bare_text import play_typed
from bot.commands.context import Context
from bot.commands.reactions import react
from bot.commands.registry import BUTTONS, run
from bot.jobs import Transaction
from bot.keyboards import payload
from bot.reply import PAYLOAD_BYTES, Button, Refusal, Reply
from bot.request import Command, Press, Reaction, Request, Typed
from bot.wording import labels, refusals
from rules.errors import RulesError

LONGEST_COMMAND = 6000
MOST_SUGGESTIONS = 25
# Nobody can type in a chat that is a single message, and a forged command could take it from its game.
_RUN_COMMANDS = ("as-me", "in", "admin-in")


def route(tx: Transaction, request: Request) -> Reply | None:
    context = Context(tx, request)
    try:
        match request.input:
            case Command() as command:
                return _run(context, command)
            case Typed(text):
                return play_typed(context, text)
            case Reaction(emoji):
                return react(context, emoji)
            case Press(pressed):
                name = pressed.partition(":")[0]
                if (button := BUTTONS.get(name)) and not (request.chat.single and name in _RUN_COMMANDS):
                    return button(context, pressed)
                raise Refusal(refusals.UNKNOWN_BUTTON)
    except (RulesError, Refusal) as error:
        refusal = error if isinstance(error, Refusal) else Refusal(str(error))
        refusal.reply = replace(refusal.reply, game_id=context.game_id)
        raise refusal from None


def suggest(tx: Transaction, request: Request, option_name: str, typed: str) -> list[tuple[str, str]]:
    command = request.input
    if not isinstance(command, Command) or command.name not in COMMANDS:
        return []
    option = next((option for option in COMMANDS[command.name].options if option.name == option_name), None)
    try:
        return (
            option.suggest(Context(tx, request), command, typed)[:MOST_SUGGESTIONS]
            if option and option.suggest
            else []
        )
    except Refusal, RulesError:
        return []


def _run(context: Context, command: Command) -> Reply | None:
    spec = COMMANDS.get(command.name.lower())
    if len(command.words) > LONGEST_COMMAND:
        raise Refusal(refusals.too_long(LONGEST_COMMAND))
    if context.request.anonymous and spec and spec.needs_player:
        # All of a group's anonymous admins share one id, but a press shows who made it.
        names = (f"@{person.username}" for person in command.mentioned if person.username)
        again = payload("as-me", spec.name, " ".join((command.words, *names)))
        fits = len(again.encode()) <= PAYLOAD_BYTES
        raise Refusal(refusals.anonymous(fits), ((Button(labels.AS_MYSELF, again),),) * fits)
    return run(context, command)
