"""How long players have for a step, as they type it and as they are told it."""

import re
import unicodedata
from datetime import datetime, time, timedelta
from functools import cache
from typing import Literal, get_args
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct, structs

from engine.protocol import Choice, SettingError
from engine.settings import one_of
from engine.text import closest, counted, quoted, slug

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST, LONGEST = 2 * MINUTE, 14 * DAY
_LEAST_BEFORE_DAILY = 12 * HOUR
_EXAMPLES = "Write it like `10 minutes`, `2 days`, `daily 18:00 Europe/London` or `none`."

PACES = tuple(
    Choice(label, text)
    for label, text in (
        ("No deadlines", "none"),
        ("Live: 5 minutes", "5 minutes"),
        ("Live: 15 minutes", "15 minutes"),
        ("By post: 12 hours", "12 hours"),
        ("By post: 1 day", "1 day"),
        ("By post: 3 days", "3 days"),
        ("Daily at 18:00 London (or type any time and city)", "daily 18:00 Europe/London"),
        ("Daily at 20:00 New York", "daily 20:00 America/New_York"),
    )
)
_UNITS = {
    word: seconds
    for seconds, words in (
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk week weeks"),
    )
    for word in words.split()
}
_AMOUNT = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?|\b(?:an?|one)\b)[\s-]*([a-z]+)")
_FILLER = re.compile(r"\b(?:live|by|post|for|every|and|(?:a|per|each) (?:turn|step|move))\b|[:,]\s|[.!]$")
_DAILY = re.compile(
    r"(?:(?:daily|(?:every|each) ?day)[\s,:]*)?(?:at )?"
    r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>\d\d))? ?(?:(?P<half>[ap])\.?m\b\.?)?[\s,]*(?:in )?(?P<zone>.*)"
)
# People say EST in summer too, and mean the wall clock.
_ZONE_NAMES = {
    name: zone
    for zone, names in (
        ("America/New_York", "est edt et eastern"),
        ("America/Chicago", "cst cdt ct central"),
        ("America/Denver", "mst mdt mt mountain"),
        ("America/Los_Angeles", "pst pdt pt pacific"),
        ("Europe/London", "bst uk"),
        ("Europe/Paris", "cet cest"),
        ("Europe/Athens", "eet eest"),
        ("Australia/Sydney", "aest aedt"),
        ("Asia/Tokyo", "jst"),
        ("UTC", "utc gmt z"),
    )
    for name in names.split()
}


class Pace(Struct, frozen=True, omit_defaults=True):
    seconds: int = 0  # 0 is no pace
    zone: str = ""  # set for a daily deadline
    minute: int = 0  # of the day, in that zone

    @property
    def live(self) -> bool:
        return 0 < self.seconds < HOUR

    @property
    def grace(self) -> int:
        return min(max(self.seconds // 4 // MINUTE * MINUTE, MINUTE), 12 * HOUR) if self.seconds else DAY

    def deadline(self, opened: float) -> float:
        if not self.zone:
            return opened + self.seconds
        # Built from the local date, so that neither a late turn nor summer time shifts it.
        zone, at = ZoneInfo(self.zone), time(*divmod(self.minute, 60))
        today = datetime.fromtimestamp(opened, zone).date()
        moments = (datetime.combine(today + timedelta(days), at, zone).timestamp() for days in range(4))
        return next(moment for moment in moments if moment >= opened + _LEAST_BEFORE_DAILY)

    def __str__(self) -> str:
        if self.zone:
            return (
                f"daily at {self.minute // 60:02d}:{self.minute % 60:02d}, {self.zone.replace('_', ' ')} time"
            )
        if not self.seconds:
            return "no deadlines"
        return f"{'live' if self.live else 'by post'}, {span(self.seconds)} a turn"


Policy = Literal["substitute", "forfeit", "caretaker"]
POLICIES: tuple[Policy, ...] = get_args(Policy)


class Terms(Struct, frozen=True, omit_defaults=True):
    """What players accept by joining, beyond the game's own settings."""

    pace: Pace = Pace()
    missed: Policy = "substitute"
    umpired: bool = False
    suggest: bool = False  # players may have the computer draft their orders
    tutorial: bool = False
    commands: dict[str, int] = {}  # in a team game, the seat given each "side:part"

    def changed(self, pace: str | None, missed: str | None) -> "Terms":
        """These terms with whatever was typed. Raises SettingError."""
        policy = one_of("missed-turn policy", missed, POLICIES) if missed else self.missed
        return structs.replace(self, pace=read_pace(pace) if pace else self.pace, missed=policy)


def span(seconds: float) -> str:
    """A length of time in its two largest units."""
    minutes = max(1, round(seconds / MINUTE))
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return " ".join([counted(count, unit) for count, unit in parts if count][:2])


def _plain(typed: str) -> str:
    text = "".join(c if c.isspace() or c.isprintable() else "" for c in unicodedata.normalize("NFKC", typed))
    return " ".join(re.sub(r"[`*\"'“”‘’()]", " ", text.lower()).split())


def _length(typed: str) -> int | None:
    text = _FILLER.sub(" ", _plain(typed))
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text).strip(" +") or any(unit not in _UNITS for _, unit in amounts):
        return None
    return round(
        sum((float(n.replace(",", ".")) if n[0].isdigit() else 1) * _UNITS[unit] for n, unit in amounts)
    )


def read_span(typed: str, most: int) -> int:
    seconds = _length(typed)
    if seconds is None:
        raise SettingError(f"I can't read {quoted(typed, 40)} as a length of time. Write it like `2 hours`.")
    if not MINUTE <= seconds <= most:
        raise SettingError(f"That must be from 1 minute to {span(most)}, like `2 hours`.")
    return seconds


def read_pace(typed: str) -> Pace:
    if slug(typed) in ("none", "off", "no", "no-pace", "no-deadline", "no-deadlines"):
        return Pace()
    seconds = {"live": 10 * MINUTE, "post": DAY, "by-post": DAY, "daily": DAY}.get(
        slug(typed), _length(typed)
    )
    if seconds is not None:
        if not SHORTEST <= seconds <= LONGEST:
            raise SettingError(f"A pace is from {span(SHORTEST)} to {span(LONGEST)}. {_EXAMPLES}")
        return Pace(seconds)
    text = _plain(typed).replace("noon", "12:00").replace("midnight", "00:00")
    daily = _DAILY.fullmatch(text)
    if not daily or not (daily["minute"] or daily["half"] or not text[0].isdigit()):
        raise SettingError(f"I can't read the pace {quoted(typed, 60)}. {_EXAMPLES}")
    hour, minute = int(daily["hour"]), int(daily["minute"] or 0)
    if minute > 59 or hour > (12 if daily["half"] else 23):
        raise SettingError(f"{quoted(typed, 60)} has no such time of day. {_EXAMPLES}")
    if daily["half"]:
        hour = hour % 12 + (12 if daily["half"] == "p" else 0)
    return Pace(DAY, _zone(daily["zone"]), hour * 60 + minute)


@cache
def _zones() -> dict[str, str]:
    named = sorted(
        (zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/"), reverse=True
    )
    return {slug(name): zone for zone in named for name in (zone, zone.rpartition("/")[2])} | _ZONE_NAMES


def _zone(typed: str) -> str:
    name = slug(unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()).removesuffix("-time")
    if name in _zones():
        return _zones()[name]
    cause = (
        f"I don't know the time zone {quoted(typed, 40)}." if name else "A daily time needs its time zone."
    )
    if len(name) > 4 and (guess := closest(name, _zones())):
        raise SettingError(f"{cause} Did you mean `{_zones()[guess]}`?")
    raise SettingError(f"{cause} Name a large city, like `daily 18:00 London`.")
