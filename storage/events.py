"""What has been heard from each platform, and when."""

from sqlalchemy import Connection, bindparam, exists, select, tuple_

from storage.tables.core import events, platforms

MOST_TO_FORGET = 1000
_SAME = events.c.platform == bindparam("platform"), events.c.id == bindparam("id")
_ADD_IF_NEW = events.insert().from_select(
    list(events.c),
    select(*(bindparam(column.name, type_=column.type) for column in events.c)).where(
        ~exists().where(*_SAME)
    ),
)
_OLD = select(events.c.platform, events.c.id).where(events.c.at < bindparam("moment")).limit(MOST_TO_FORGET)
_FORGET = events.delete().where(tuple_(events.c.platform, events.c.id).in_(_OLD.correlate(None)))


def record_if_new(db: Connection, platform: str, event_id: str, now: float) -> bool:
    return bool(db.execute(_ADD_IF_NEW, {"platform": platform, "id": event_id, "at": now}).rowcount)


def forget_before(db: Connection, moment: float) -> None:
    """Only the oldest few, so that moves do not wait. The next sweep takes more."""
    db.execute(_FORGET, {"moment": moment})


def last_heard(db: Connection, platform: str) -> float | None:
    return db.scalars(select(platforms.c.heard_at).where(platforms.c.name == platform)).first()


def set_last_heard(db: Connection, platform: str, moment: float) -> None:
    if not db.execute(
        platforms.update().where(platforms.c.name == platform).values(heard_at=moment)
    ).rowcount:
        db.execute(platforms.insert().values(name=platform, heard_at=moment))


def links_heard(db: Connection, platform: str) -> dict[str, float]:
    """A link is named for its platform, as in `discord` or `discord 1 of 4`."""
    named = (platforms.c.name == platform) | platforms.c.name.startswith(f"{platform} ")
    return {row.name: row.heard_at for row in db.execute(select(platforms).where(named))}


def set_links(db: Connection, platform: str, links: list[str], now: float) -> None:
    """If the platform was divided otherwise before, each link takes on the longest of the old silences."""
    old = links_heard(db, platform)
    if old.keys() != set(links):
        db.execute(platforms.delete().where(platforms.c.name.in_(old)))
        since = min(old.values(), default=now)
        db.execute(platforms.insert(), [{"name": link, "heard_at": since} for link in links])


def book_turn(db: Connection, name: str, gap: float, now: float) -> float:
    """The next moment for something that all processes together may do only once in `gap` seconds."""
    moment = max(now, (last_heard(db, f"turn/{name}") or 0) + gap)
    set_last_heard(db, f"turn/{name}", moment)
    return moment


def platforms_heard(db: Connection) -> list[str]:
    names = db.scalars(select(platforms.c.name).where(~platforms.c.name.contains("/")))
    return sorted({name.partition(" ")[0] for name in names})
