"""The terminal, through Rich."""

from bot.platforms.terminal.platform import Terminal

__all__ = ["Terminal"]
