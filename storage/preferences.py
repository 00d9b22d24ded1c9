"""What a player, or a server's or group's admins, have chosen."""

import json
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, bindparam, select

from rules.variants import DEFAULT_VARIANT
from storage.tables.core import spaces

_OF_SPACE = select(spaces.c.preferences).where(spaces.c.key == bindparam("key"))


@dataclass(frozen=True, slots=True)
class PlayerPreferences:
    board: str = "picture"
    theme: str = "green"
    notices: str = "private"  # Or "chat", or "off".
    zone: str = "UTC"
    quiet: str = "none"  # Or hours, such as "22-8".
    confirm: str = "no"


@dataclass(frozen=True, slots=True)
class SpacePreferences:
    board: str = "picture"
    theme: str = "green"
    variant: str = DEFAULT_VARIANT.id
    clock: str = "usual"
    zone: str = "UTC"  # In which its members write and read times.
    places: str = ""  # The keys of the only chats where games may start, with spaces between.


def as_json(preferences: PlayerPreferences | SpacePreferences) -> str:
    usual = asdict(type(preferences)())
    return json.dumps({name: value for name, value in asdict(preferences).items() if value != usual[name]})


def of_space(db: Connection, space: str) -> SpacePreferences:
    return SpacePreferences(**json.loads(db.scalar(_OF_SPACE, {"key": space}) or "{}"))


def set_for_space(db: Connection, space: str, preferences: SpacePreferences) -> None:
    db.execute(spaces.delete().where(spaces.c.key == space))
    db.execute(spaces.insert().values(key=space, preferences=as_json(preferences)))
