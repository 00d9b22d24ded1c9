"""Keeping one person's flood of commands from using up a chat's messages."""

from collections import defaultdict

from bot.request import Command, Request

MOST_A_MINUTE = 30


class FloodGate:
    def __init__(self) -> None:
        self._minute = 0
        self._sent = defaultdict[str, list[str]](list)  # Event ids, by person.

    def excess(self, request: Request, now: float) -> int:
        """0 within the limit, 1 for the first command past it, and then 2. Moves are never held back."""
        if not isinstance(request.input, Command) or request.input.name == "move" or request.personal:
            return 0
        if (minute := int(now // 60)) != self._minute:
            self._minute = minute
            self._sent.clear()
        # A platform delivers an event again and again while the database fails, and that is no flood.
        sent = self._sent[request.person.id]
        if request.event_id not in sent:
            if len(sent) > MOST_A_MINUTE:
                return 2
            sent.append(request.event_id)
        return int(sent.index(request.event_id) == MOST_A_MINUTE)
