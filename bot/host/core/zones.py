"""Time zones, as people name them: by city, state, country, abbreviation or offset."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from engine.protocol import SettingError
from engine.text import closest, listed, quoted

_CLEARLY_LARGER = 12  # times the people. London then means England, but Portland is asked about.
_OFFSET = re.compile(r"(?i)(?:utc|gmt)? ?([+−–-]) ?(\d{1,2})(?:[:.]?([0-5]\d))?")
_FILLER = {"time", "zone", "timezone", "standard", "daylight", "summer", "savings", "saving", "local", "the"}
# People say EST in summer too, and mean the wall clock.
_NAMES = {
    name: zone
    for zone, names in (
        ("America/New_York", "est edt et eastern us-eastern eastern-us east-coast nyc ny washington-dc dc"),
        ("America/Chicago", "cst cdt ct central us-central central-us"),
        ("America/Denver", "mst mdt mt mountain us-mountain"),
        ("America/Los_Angeles", "pst pdt pt pacific us-pacific west-coast la sf"),
        ("America/Toronto", "ontario quebec"),
        ("America/Vancouver", "british-columbia bc"),
        ("America/Edmonton", "alberta"),
        ("America/Winnipeg", "manitoba"),
        ("America/Halifax", "adt atlantic nova-scotia"),
        ("America/Anchorage", "akst akdt"),
        ("Pacific/Honolulu", "hst"),
        ("America/Sao_Paulo", "brt"),
        ("Europe/London", "bst uk gb british britain great-britain england scotland wales"),
        ("Europe/Lisbon", "wet western-european"),
        ("Europe/Paris", "cet cest central-european central-europe"),
        ("Europe/Amsterdam", "holland"),
        ("Europe/Athens", "eet eest eastern-european"),
        ("Europe/Moscow", "msk"),
        ("Africa/Johannesburg", "sast"),
        ("Asia/Dubai", "uae gulf"),
        ("Asia/Kolkata", "indian"),
        ("Asia/Shanghai", "china"),
        ("Asia/Singapore", "sgt"),
        ("Asia/Hong_Kong", "hkt"),
        ("Asia/Seoul", "kst korea"),
        ("Asia/Tokyo", "jst"),
        ("Australia/Perth", "awst western-australia"),
        ("Australia/Adelaide", "acst acdt south-australia"),
        ("Australia/Sydney", "aest aedt aet australian-eastern new-south-wales"),
        ("Pacific/Auckland", "nzst nzdt nzt nz"),
        ("UTC", "utc gmt z zulu greenwich-mean"),
    )
    for name in names.split()
}
_AMBIGUOUS = {"ist": ("India", "Ireland", "Israel"), "ast": ("Halifax", "Puerto Rico", "Riyadh")}
_SHORT_FOR = {"uk": "gb", "england": "gb", "scotland": "gb", "wales": "gb", "usa": "us", "america": "us"}


class _City(NamedTuple):
    name: str
    others: str
    state: str  # its code and its name, in the United States
    country: str
    thousands: str
    zone: str

    @property
    def regions(self) -> set[str]:
        return {folded(name) for name in f"{self.state},{self.country}".split(",") if name}

    @property
    def label(self) -> str:
        return f"{self.name.replace('-', ' ').title()}, {(self.state or self.country).partition(',')[2]}"


def folded(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    words = re.findall("[a-z0-9]+", re.sub("['.]", "", plain))
    return "-".join("st" if word == "saint" else word for word in words)


def clock_of(zone: str) -> tzinfo:
    """For a name that `named` gave."""
    if offset := _OFFSET.fullmatch(zone):
        return timezone(
            timedelta(hours=int(offset[2]), minutes=int(offset[3])) * (1 if offset[1] == "+" else -1)
        )
    return ZoneInfo(zone)


def named(typed: str, example: str = "daily 18:00 {}") -> str:
    """Raises SettingError, which asks if several places have the name. `example` has room for a zone."""
    if (offset := _OFFSET.fullmatch(typed.strip().removesuffix(" time"))) and int(offset[2]) <= 14:
        return f"UTC{'+' if offset[1] == '+' else '-'}{int(offset[2]):02d}:{offset[3] or '00'}"
    name = "-".join(word for word in folded(typed).split("-") if word not in _FILLER)
    if name in _zones():
        return _zones()[name]
    options = list(_AMBIGUOUS.get(name, ()))
    if cities := _cities_meant(name) if name and not options else []:
        if len(rivals := _one_for_each_clock(cities)) == 1:
            return rivals[0].zone
        options = [city.label for city in rivals]
    if options:
        choices = listed([f"`{example.format(option)}`" for option in options[:6]], "or")
        raise SettingError(
            f"{quoted(typed, 40)} could be more than one time zone. Which do you mean: {choices}?"
        )
    cause = (
        f"I don't know the time zone {quoted(typed, 40)}." if name else "A time of day needs its time zone."
    )
    large = (city.name for city in _cities() if int(city.thousands) >= 300)
    if len(name) > 4 and (guess := closest(name, [*_zones(), *large])):
        raise SettingError(
            f"{cause} Did you mean `{_zones().get(guess) or guess.replace('-', ' ').title()}`?"
        )
    raise SettingError(f"{cause} Name a city, a country or an offset, like `{example.format('London')}`.")


@cache
def _zones() -> dict[str, str]:
    zones = sorted(
        (zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/"), reverse=True
    )
    return {folded(name): zone for zone in zones for name in (zone, zone.rpartition("/")[2])} | _NAMES


def _cities() -> Iterator[_City]:
    """The largest first. They are read each time, since they are seldom needed and would hold 5 MB."""
    rows = (files("bot.host.core") / "cities.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return (_City(*row.split("\t")) for row in rows)


def _cities_meant(name: str) -> list[_City]:
    cities, words = list(_cities()), name.split("-")
    regions = {(city.state, city.country): city for city in cities}
    is_region = {key for key, city in regions.items() if _SHORT_FOR.get(name, name) in city.regions}
    in_region = [city for city in cities if (city.state, city.country) in is_region]
    if found := in_region + _called(name, cities, exactly=bool(in_region)):
        return found
    for cut in range(len(words) - 1, 0, -1):  # a city, and then its state or country
        region = "-".join(words[cut:])
        namesakes = _called("-".join(words[:cut]), cities)
        found = [city for city in namesakes if _SHORT_FOR.get(region, region) in city.regions]
        if found := found or [city for city in namesakes if city.zone == _NAMES.get(region)]:
            return found
    return []


def _called(name: str, cities: list[_City], exactly: bool = False) -> list[_City]:
    same = [city for city in cities if city.name == name]
    if exactly or (same and int(same[0].thousands) >= 1000):
        return same
    longer = tuple(f"{name}-{word}" for word in ("am-", "upon-", "on-", "city"))  # like Frankfurt am Main
    return same + [city for city in cities if name in city.others.split(",") or city.name.startswith(longer)]


def _one_for_each_clock(cities: list[_City]) -> list[_City]:
    """The largest city on each clock, leaving out clocks that far fewer of their people keep."""
    people: Counter[object] = Counter()
    largest: dict[object, _City] = {}
    for city in cities:
        clock = tuple(ZoneInfo(city.zone).utcoffset(datetime(2026, month, 15)) for month in (1, 7))
        people[clock] += int(city.thousands) + 1
        largest.setdefault(clock, city)
    most = max(people.values())
    return [largest[clock] for clock, count in people.most_common() if count * _CLEARLY_LARGER > most]
