"""/help and /start."""

from dataclasses import replace

from bot.commands.context import Context
from bot.commands.registry import COMMANDS, TOPICS, Option, button, command, run
from bot.commands.starting import show_challenge
from bot.keyboards import arrange, payload
from bot.reply import Button, Reply
from bot.request import Command
from bot.wording import guide, labels
from rules.variants import VARIANTS

# What Telegram's “add to group” links send.
_ADDED_TO_GROUP = ("true", "new", "start")


@command("help", "How to play here", needs_player=False)
def help_(context: Context, _: Command) -> Reply:
    return _first_page(context)


def _first_page(context: Context) -> Reply:
    topics = [Button(guide.TOPICS[topic], payload("help", topic)) for topic in TOPICS]
    return Reply(guide.help_page(VARIANTS[context.space.variant]), arrange(topics), private=True)


@button("help")
def turn_to(context: Context, topic: str) -> Reply:
    if topic not in TOPICS:
        return replace(_first_page(context), replaces=True)
    listed = [(spec.name, spec.help) for spec in COMMANDS.values() if spec.family in TOPICS[topic]]
    back = Button(labels.BACK, payload("help", ""))
    return Reply(guide.topic_page(topic, listed), ((back,),), private=True, replaces=True)


@command("start", "Say hello, or open a challenge sent to you", Option("code", "The code that you were sent"))
def start(context: Context, command: Command) -> Reply | None:
    code = command.words.strip()
    # A link from a group, to ask in private. It may come from anyone, so it must not act in a game.
    if (spec := COMMANDS.get(code)) and (spec.secret or not spec.needs_player):
        return run(context, Command(code))
    if code and code.lower() not in _ADDED_TO_GROUP:
        show_challenge(context, code)
        return None
    return Reply(guide.welcome(context.player.person), private=True)
