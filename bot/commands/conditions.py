"""Reading the words of /tournament create, in any order and case."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.commands.terms import UnknownWord, read_terms
from bot.reply import Refusal
from bot.request import Command, Request
from bot.wording import phrases, rulings
from bot.wording import tournaments as wording
from rules.clocks import DAY, HOUR, MINUTE
from rules.tournaments.event import Format
from storage.players import Player
from storage.preferences import SpacePreferences
from storage.tournaments import Tournament

MOST_SWISS_ROUNDS = 30
LONGEST_WAIT = 60 * DAY
LONGEST_TITLE = 40

_SPAN = r"([0-9]{1,5})\s*(m|mins?|minutes?|h|hours?|d|days?)"
_NAME = r"called\s+(.*)"
_FORMAT = r"(?:single[\s-]+)?(double[\s-]+)?(round[\s-]?robin|league|swiss|knock[\s-]?out)(\s+double)?"
_ROUNDS = r"rounds\s+([0-9]{1,5})(?=\s|$)|([0-9]{1,5})\s*rounds?"
_IN = rf"(?:starts?\s+in|starts?|in)\s+{_SPAN}"
_TIME = r"([0-9]{1,2})(?=[:.][0-9]|\s*[ap]\.?m)(?:[:.]([0-9]{2}))?(?:\s*([ap])\.?m\.?)?"
_AT = rf"(?:starts?\s+)?(?:at\s+)?(?:([0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}})\s+(?:at\s+)?)?{_TIME}"


def names_format(words: str) -> bool:
    return bool(re.search(rf"\b{_FORMAT}\b", words, re.IGNORECASE))


def read_conditions(
    request: Request, words: str, organiser: Player, usual: SpacePreferences, now: float
) -> Tournament:
    def take(pattern: str) -> re.Match[str] | None:
        nonlocal words
        if found := re.search(rf"(?<!\S)(?:{pattern})(?!\w)", words, re.IGNORECASE | re.DOTALL):
            words = f"{words[: found.start()]} {words[found.end() :]}"
        return found

    name, kind, rounds, ballot = map(take, (_NAME, _FORMAT, _ROUNDS, "ballot(?:ed)?"))
    tomorrow, wait, at = map(take, ("tomorrow", _IN, _AT))
    if not kind:
        raise Refusal(wording.WHICH_FORMAT)
    formats = {"s": Format.SWISS, "k": Format.KNOCKOUT}
    cycles = Format.DOUBLE_ROUND_ROBIN if kind[1] or kind[3] else Format.ROUND_ROBIN
    format, asked = formats.get(kind[2][0].lower(), cycles), int(rounds[1] or rounds[2]) if rounds else 0
    if cycles is Format.DOUBLE_ROUND_ROBIN and format is not cycles:
        raise Refusal(wording.WHICH_FORMAT)
    if rounds and (format is not Format.SWISS or not 1 <= asked <= MOST_SWISS_ROUNDS):
        raise Refusal(wording.bad_rounds(MOST_SWISS_ROUNDS))
    # UTC is what everyone has until they choose.
    zone = usual.zone if organiser.preferences.zone == "UTC" else organiser.preferences.zone
    if tomorrow and (wait or not at or at[1]):
        raise Refusal(wording.BAD_START)
    starts_at = now + _seconds(wait) if wait else at and _moment(at, now, ZoneInfo(zone), bool(tomorrow))
    if take("starts?|in|at") or (starts_at is not None and not now < starts_at <= now + LONGEST_WAIT):
        raise Refusal(wording.BAD_START)
    try:
        terms = read_terms(request, Command("tournament", words), usual)
    except UnknownWord as unknown:
        raise Refusal(wording.unknown_word(unknown.word)) from None
    variant = terms.game.variant
    if terms.level or terms.side is not None or terms.game.position != variant.start:
        raise Refusal(wording.NOT_FOR_TOURNAMENTS)
    if not terms.control.is_timed:
        raise Refusal(wording.NEEDS_CLOCK)
    title = phrases.clipped(name[1].strip('"“” '), LONGEST_TITLE) if name else ""
    return Tournament(
        request.chat, organiser.id, now, format, variant, terms.control,
        title, asked, bool(ballot), not terms.casual, starts_at, zone,
    )  # fmt: skip


def read_extension(words: str) -> int:
    found = re.fullmatch(rf"(?:by\s+)?{_SPAN}", words.strip(), re.IGNORECASE)
    if not found or not 0 < _seconds(found) <= LONGEST_WAIT:
        raise Refusal(rulings.BAD_EXTENSION)
    return _seconds(found)


def _seconds(span: re.Match[str]) -> int:
    return int(span[1]) * {"m": MINUTE, "h": HOUR, "d": DAY}[span[2][0].lower()]


def _moment(at: re.Match[str], now: float, zone: ZoneInfo, tomorrow: bool) -> float:
    """With no date, the next time that a clock there shows this."""
    day, hour, minute, half = at.groups("")
    try:
        clock = datetime.strptime(
            f"{hour}:{minute or 0}{half and f'{half}m'}", "%I:%M%p" if half else "%H:%M"
        )
        today = datetime.fromtimestamp(now, zone).date()
        moment = datetime.combine(date.fromisoformat(day) if day else today, clock.time(), zone)
    except ValueError:
        raise Refusal(wording.BAD_START) from None
    is_next_day = tomorrow or (not day and moment.timestamp() <= now)
    return (moment + timedelta(days=is_next_day)).timestamp()
