"""A player's own time of day."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from storage.players import Player


def local(player: Player, moment: float) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(player.preferences.zone))


def quiet_until(player: Player, now: float) -> float:
    """When their quiet hours end; `now` if they are not in them."""
    if player.preferences.quiet == "none":
        return now
    start, end = map(int, player.preferences.quiet.split("-"))
    there = local(player, now)
    if (there.hour - start) % 24 >= (end - start) % 24:
        return now
    wakes = there.replace(hour=end, minute=0, second=0, microsecond=0)
    return (wakes if wakes > there else wakes + timedelta(days=1)).timestamp()
