"""The words on buttons."""

from storage.players import Player
from storage.records import GameRecord

ACCEPT = "Accept"
CANCEL = "Cancel"
REMATCH = "Rematch"
RESUME = "Resume"
JOIN_QUEUE = "Join queue"
READY = "Ready"
DRAW = "Draw"
ACCEPT_DRAW = "Accept draw"
DECLINE_DRAW = "Decline draw"
RESIGN = "Resign"
REALLY_RESIGN = "Yes, resign"
KEEP_PLAYING = "Keep playing"
FORCE = "Force capture"
NEXT = "Next game"
SKIP = "Skip"
CONFIRM = "Confirm"
ALLOW_TAKEBACK = "Allow takeback"
REFUSE_TAKEBACK = "Refuse takeback"
REALLY_FORGET = "Yes, forget me"
BACK = "Back"
MORE = "More"
AS_MYSELF = "Continue as myself"


def huff(square: str) -> str:
    return f"Huff {square}"


def piece(name: str) -> str:
    return "Enter" if name == "@" else name


def game(record: GameRecord, viewer: Player) -> str:
    others = [seat.player.person.name[:20] for seat in record.seats.values() if seat.player.id != viewer.id]
    return f"#{record.id} {'v ' * (len(others) == 1)}{' v '.join(others)}".strip()
