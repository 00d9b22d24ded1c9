"""Time zones, by the names that people give them."""

import re
from functools import cache
from zoneinfo import available_timezones

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?(\d\d))?")
_FIXED = "Etc/GMT"  # The database's signs there are the reverse of everyone else's.
# Abbreviations that mean one zone, odd offsets, and cities that the database leaves out.
_OTHER_NAMES = {
    "UTC": "utc gmt",
    "Africa/Lagos": "wat nigeria abuja kano ibadan port_harcourt benin_city kaduna enugu jos ilorin",
    "Africa/Accra": "ghana kumasi",
    "Africa/Maputo": "cat",
    "Africa/Nairobi": "eat",
    "Africa/Johannesburg": "sast cape_town",
    "Europe/London": "bst uk",
    "Europe/Amsterdam": "cet cest",
    "Europe/Moscow": "msk st_petersburg",
    "Asia/Tehran": "+3:30",
    "Asia/Kabul": "+4:30",
    "Asia/Kolkata": "india delhi new_delhi mumbai +5:30",
    "Asia/Kathmandu": "+5:45",
    "Asia/Yangon": "+6:30",
    "Asia/Shanghai": "beijing",
    "Australia/Darwin": "+9:30",
    "America/Sao_Paulo": "brt brasilia rio_de_janeiro",
    "America/New_York": "est edt washington",
    "America/Denver": "mst mdt",
    "America/Los_Angeles": "pst pdt san_francisco",
}


@cache
def _by_name() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "GMT" not in zone)
    names = {name.lower(): zone for zone in zones for name in (zone.rpartition("/")[2], zone)}
    return names | {name: zone for zone, others in _OTHER_NAMES.items() for name in others.split()}


def find(typed: str) -> str | None:
    if offset := _OFFSET.fullmatch("".join(typed.lower().replace("−", "-").split())):
        sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
        if minutes:
            return _by_name().get(f"{sign}{hours}:{minutes}")
        east = int(f"{sign}{hours}")
        return (f"{_FIXED}{-east:+}" if east else "UTC") if -12 <= east <= 14 else None
    return _by_name().get("_".join(typed.lower().split()))


def matching(typed: str) -> list[str]:
    wanted = "_".join(typed.lower().split())
    found = (find(typed), *(zone for name, zone in _by_name().items() if wanted in name))
    return list(dict.fromkeys(filter(None, found)))


def label(zone: str) -> str:
    if fixed := re.fullmatch(rf"{_FIXED}([+-]\d+)", zone):
        return f"UTC{-int(fixed[1]):+}"
    return zone.rpartition("/")[2].replace("_", " ")
