"""Typed spans as Discord's markdown."""

import re

from bot.platforms.discord import wording
from bot.platforms.discord.examples import as_slash_command
from bot.text import Block, Bold, Code, Countdown, Mention, Place, Span, StartLink, Text

# Only what could be read as markup is escaped, because notifications may show the backslashes.
_SPECIAL = re.compile(
    r"""[\\*_~|`\[\]<@]
    | :(?!\s)                   # Links and emoji.
    | (?<=[a-z])\.(?=[a-z])     # Invitations, which need no scheme.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LINE_OPENER = re.compile(r"^([ \t]*)([#>+-])|^([ \t]*\d+)(\.)(?= |\Z)", re.MULTILINE)


def markdown(text: Text) -> str:
    return "".join(map(_markdown, text))


def _markdown(span: Span) -> str:
    match span:
        case str():
            return _escaped(span)
        case Bold(text):
            return f"**{_escaped(text)}**"
        case Code(text):
            return f"`{_fenceable(as_slash_command(text))}`"
        case Block(text):
            return f"```\n{_fenceable(text)}\n```"
        case Mention(person):
            return f"<@{person.id}>" if person.id else _escaped(person.name)
        case Countdown(at):
            return f"<t:{int(at)}:R>"
        case StartLink(code):
            return wording.start_link(_markdown(Code(f"/start {code}")))
        case Place(chat, name):
            return f"<#{chat.id}>" if chat.is_on("discord") and chat.server else _escaped(name)


def _escaped(text: str) -> str:
    return _LINE_OPENER.sub(r"\1\3\\\2\4", _SPECIAL.sub(r"\\\g<0>", text))


def _fenceable(text: str) -> str:
    """Nothing can be escaped inside code, so a backtick becomes its look-alike."""
    return text.replace("`", "\N{MODIFIER LETTER GRAVE ACCENT}")
