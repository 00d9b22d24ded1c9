"""Whether the sender is an admin can cost a call to find out, so it is asked only where it counts."""

from bot.commands import COMMANDS
from bot.commands.registry import BUTTONS_FOR_ADMINS
from bot.request import Command, Press, Request


def rank_matters(request: Request) -> bool:
    match request.input:
        case Command(name) if name in COMMANDS:
            return COMMANDS[name].for_admins
        case Press(payload):
            return payload.partition(":")[0] in BUTTONS_FOR_ADMINS
    return False
