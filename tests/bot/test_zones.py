from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot import zones

HOURS_EAST = {
    "GMT+1": 1, "utc +01:00": 1, "WAT": 1, "Abuja": 1, "Port Harcourt": 1, "africa/lagos": 1,
    "UTC-3": -3, "GMT": 0, "UTC+0": 0, "UTC+5:30": 5.5, "new york": -5,
}  # fmt: skip


@pytest.mark.parametrize(("typed", "hours"), HOURS_EAST.items())
def test_a_zone_is_found_by_what_people_call_it(typed, hours):
    assert ZoneInfo(zones.find(typed)).utcoffset(datetime(2027, 1, 15)) == timedelta(hours=hours)


@pytest.mark.parametrize("typed", ["UTC+15", "UTC+1:17", "Atlantis", "../etc", ""])
def test_other_words_are_no_zone(typed):
    assert zones.find(typed) is None


def test_every_suggestion_can_be_chosen():
    for zone in zones.matching("") + zones.matching("GMT+3"):
        assert ZoneInfo(zones.find(zones.label(zone)))
