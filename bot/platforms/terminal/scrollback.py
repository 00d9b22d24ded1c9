"""What has been printed lately. Nobody can point at a message here, so this tells which one is meant."""

from collections import deque
from typing import NamedTuple

from bot.reply import Button, Reply
from bot.text import Mention
from storage.values import Person

MOST_REMEMBERED = 200


class Printed(NamedTuple):
    id: str
    content: Reply

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.content.buttons for button in row]

    @property
    def addressee(self) -> Person | None:
        return next((span.person for span in self.content.text if isinstance(span, Mention)), None)


class Scrollback:
    def __init__(self) -> None:
        self._printed: deque[Printed] = deque(maxlen=MOST_REMEMBERED)  # The newest first.
        self.board: str | None = None  # The newest live one.

    def add(self, printed: Printed) -> None:
        self._printed.appendleft(printed)

    @property
    def newest(self) -> Printed | None:
        return next(iter(self._printed), None)

    @property
    def last_offer(self) -> str | None:
        return next((one.id for one in self._printed if one.addressee and not one.content.picture), None)

    @property
    def last_position(self) -> str | None:
        return next((one.id for one in self._printed if one.content.picture), None)

    def find_button(self, wanted: str) -> tuple[str, Button] | None:
        """A number counts along the latest buttons. A label may be on any message, the newest first."""
        for age, printed in enumerate(one for one in self._printed if one.content.buttons):
            buttons = printed.buttons
            for button in buttons:
                if button.label.casefold().removeprefix("#") == wanted.casefold().removeprefix("#"):
                    return printed.id, button
            if not age and wanted.isdecimal() and 0 < int(wanted[:9]) <= len(buttons):
                return printed.id, buttons[int(wanted[:9]) - 1]
        return None
