"""A game with someone in another chat, on either platform: /invite and /join."""

import re
from dataclasses import replace

from bot.commands.context import Context
from bot.commands.registry import Option, command
from bot.commands.starting import TERMS, challenge_by_code, create_invitation, take_up
from bot.commands.terms import read_terms
from bot.reply import Refusal, Reply
from bot.request import Command
from bot.wording import correspondence

# The code has to travel, and its sender may be long gone when it is used.
USUAL_CLOCK = "3d"


@command("invite", "Make a code with which anyone, on any platform, can play you", *TERMS, secret=True)
def invite(context: Context, command: Command) -> Reply:
    terms = read_terms(replace(context.request, default_clock=USUAL_CLOCK), command, context.space)
    if terms.level or command.mentioned:
        raise Refusal(correspondence.INVITE_NAMES_NOBODY)
    return Reply(correspondence.invitation(create_invitation(context, terms), context.tx.now), private=True)


@command("join", "Take up an invitation", Option("code", "The code that you were given", required=True))
def join(context: Context, command: Command) -> None:
    if re.fullmatch(r"(t?\d{1,9}|tournament.*|queue)?", command.words.strip().lower()):
        raise Refusal(correspondence.JOIN_NEEDS_CODE)
    take_up(context, challenge_by_code(context, command.words))
