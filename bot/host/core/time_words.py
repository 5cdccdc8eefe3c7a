"""Paces, lengths of time and dates, as people say them."""

import calendar
import re
import unicodedata
from datetime import datetime, timedelta

from dateutil import parser as dates

from bot.host.core import zones
from bot.host.core.pace import DAY, HOUR, MINUTE, WEEKDAYS, WORKING_DAYS, Night, Pace, span
from engine.protocol import Choice, SettingError
from engine.text import quoted, slug

SHORTEST, LONGEST = 2 * MINUTE, 14 * DAY
_LONGEST_THAT_SLEEPS, _LONGEST_NIGHT = 12 * HOUR, 16 * 60
_USUAL_NIGHT = 23 * 60, 8 * 60
_EXAMPLES = "Write it like `10 minutes`, `2 days`, `daily 18:00 London`, `Mon/Thu 7pm New York` or `none`."
_SLEEP_EXAMPLE = "1 hour, sleep 23:00-08:00 {}"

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
        ("Weekdays at 18:00 London", "weekdays 18:00 London"),
        ("Monday and Thursday at 7pm New York", "Mon/Thu 7pm New York"),
        ("By post: 1 week", "weekly"),
        ("1 hour, asleep overnight in Paris", "1 hour, sleep 23:00-08:00 Paris"),
    )
)
_UNITS = {
    word: seconds
    for seconds, words in (
        (MINUTE, "m min mins minute minutes"),
        (HOUR, "h hr hrs hour hours"),
        (DAY, "d day days"),
        (7 * DAY, "w wk wks week weeks"),
        (14 * DAY, "fortnight fortnights"),
    )
    for word in words.split()
}
_NUMBERS = {
    word: number
    for number, word in enumerate(
        re.split(
            " ",
            "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
            "sixteen seventeen eighteen nineteen",
        )
    )
} | {
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
_SAYINGS = {
    r"hourly|(?:every|each|once an?) hour": "1 hour",
    r"daily|(?:every|each|once a) day|by post$|post$": "1 day",
    r"(?:bi-?weekly|fortnightly|every (?:other week|fortnight))": "2 weeks",
    r"weekly|(?:every|each|once a) week": "1 week",
    r"twice a week": "84 hours",
    r"twice a day": "12 hours",
    r"every other": "2",
    r"live$": "10 minutes",
    r"(?:a )?couple(?: of)?": "2",
    r"(?:a )?half(?: an?)?(?= (?:hour|day|week))": "0.5",
    r"(?:a )?quarter(?: of)?(?: an)?(?= hour)": "0.25",
    r"an?(?! (?:turn|step|move|half))": "1",
}
_AMOUNT = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?)[\s-]*([a-z]+)")
_FILLER = re.compile(r"\b(?:live|by|post|for|every|and|(?:a|per|each) (?:turn|step|move))\b|[:,]\s|[.!]$")
_TIME = r"(\d{1,2})(?:[:.h]?(\d\d)|h\b)? ?(?:([ap])\.?m\b\.?)?(?: ?o ?clock)?"
_DAY_NAME = r"(mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs|nes|ur)?(?:day)?s?\b\.?"
_DAYS = re.compile(
    rf"\b(?:{_DAY_NAME}(?: ?(?:[-–]|to|through|thru) ?{_DAY_NAME})?"
    r"|(week ?(?:day|night)s?|work(?:ing)? ?days?)|(weekends?))"
)
_AROUND_DAYS = re.compile(
    r"\b(?:daily|nightly|weekly|every ?(?:day|night)|each day|every|each|on|at|by)\b|^(?:[\s,:/&+]|and\b)+"
)
_SLEEP = re.compile(
    r"[\s,;]*(?:and |with )?\b"
    r"(?:(?:a?sleep\w*|paus\w+|off|not|quiet)(?: (?:overnight|at night))?|overnight|nights? off)\b"
)


def _plain(typed: str) -> str:
    text = "".join(c if c.isspace() or c.isprintable() else "" for c in unicodedata.normalize("NFKC", typed))
    text = " ".join(re.sub(r"[`*\"'“”‘’()]", " ", text.lower()).split())
    return re.sub(r"\b(?:12 ?)?midnight\b", "00:00", re.sub(r"\b(?:12 ?)?(?:noon|midday)\b", "12:00", text))


def _in_figures(text: str) -> str:
    text = re.sub(r"[a-z]+", lambda word: str(_NUMBERS.get(word[0], word[0])), text)
    text = re.sub(r"\b([2-9])0[ -]([1-9])\b", r"\1\2", text)
    text = re.sub(r"^(\d) ?h ?(\d\d)$", r"\1 h \2 m", text)
    text = re.sub(r"\b(\d+) and a half\b", r"\1.5", text)
    for saying, figures in _SAYINGS.items():
        text = re.sub(rf"\b(?:{saying})\b", figures, text)
    return re.sub(r"\b(\d+) (\w+) and a half\b", r"\1.5 \2", text)


def _length(text: str) -> int | None:
    text = _FILLER.sub(" ", _in_figures(text.rstrip(".!")))
    amounts = _AMOUNT.findall(text)
    if not amounts or _AMOUNT.sub("", text).strip(" +") or any(unit not in _UNITS for _, unit in amounts):
        return None
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit] for number, unit in amounts))


def read_span(typed: str, most: int, start: float | None = None, zone: str = "") -> int:
    """With a `start`, it can be like `until 4 Jan`. A date with no zone of its own is in `zone`, or else in UTC."""
    seconds = _length(_plain(typed))
    if seconds is None and start is not None:
        seconds = round(_moment(typed, start, zone or "UTC") - start)
        if not MINUTE <= seconds <= most:
            raise SettingError(
                f"{quoted(typed, 40)} is past, or over {span(most)} away. Write it like `until tomorrow`."
            )
    if seconds is None:
        raise SettingError(f"I can't read {quoted(typed, 40)} as a length of time. Write it like `2 hours`.")
    if not MINUTE <= seconds <= most:
        raise SettingError(f"That must be from 1 minute to {span(most)}, like `2 hours`.")
    return seconds


def is_a_date(typed: str) -> bool:
    return _length(_plain(typed)) is None


def _moment(typed: str, start: float, zone: str) -> float:
    """A day with no hour means noon, which is that same day in most of the world."""
    text = re.sub(r"^(?:until|untill|till?|up to|to) (?:the )?|\bnext\b", "", _plain(typed))
    unreadable = SettingError(
        f"I can't read {quoted(typed, 40)} as a time. Write it like `2 hours` or `until 4 Jan`."
    )
    if numeric := re.match(r"(\d\d?)/(\d\d?)\b/?", text):
        month, day = sorted(map(int, numeric.groups()))
        if not 1 <= month <= 12 or month < day <= 12:
            raise SettingError(
                f"{quoted(typed, 40)} could be either of two days. Name the month, like `until 4 Jan`."
            )
        text = f"{day} {calendar.month_abbr[month]} {text[numeric.end() :]}"
    words = text.replace("tomorrow", "").split()
    if _UNITS.keys() & words:
        raise unreadable
    for cut in range(min(len(words), 8), -1 if "tomorrow" in text else 0, -1):
        date, place = " ".join(words[:cut]), " ".join(words[cut:])
        if date.isdecimal() or re.search(r"\b(?:utc|gmt|z)\b", date) or not _is_date(date):
            continue
        now = datetime.fromtimestamp(
            start, zones.clock_of(zones.named(place, "until 4 Jan 18:00 {}") if place else zone)
        )
        noon = now.replace(hour=12, minute=0, second=0, microsecond=0) + timedelta("tomorrow" in text)
        return _first_to_come(date, noon, now).timestamp() if date else noon.timestamp()
    raise unreadable


def _is_date(text: str) -> bool:
    try:
        return not text or bool(dates.parse(text, ignoretz=True))
    except (ValueError, OverflowError):
        return False


def _first_to_come(text: str, noon: datetime, now: datetime) -> datetime:
    """Whatever the text leaves out is taken from today, or else tomorrow, next month or next year."""
    later = [
        noon,
        *(noon + timedelta(days) for days in (1, 31 - noon.day + 1, 366 - noon.timetuple().tm_yday + 1)),
    ]
    readings = [dates.parse(text, default=default, ignoretz=True) for default in later]
    return next((reading for reading in readings if reading > now), readings[0])


def read_pace(typed: str) -> Pace:
    if slug(typed) in ("none", "off", "no", "no-pace", "no-deadline", "no-deadlines"):
        return Pace()
    text, night = _plain(typed), None
    if sleep := _SLEEP.search(text):
        text, night = text[: sleep.start()], _night(text[sleep.end() :], typed)
    seconds = _length(text)
    if night and (seconds is None or seconds > _LONGEST_THAT_SLEEPS):
        example = _SLEEP_EXAMPLE.format("London")
        raise SettingError(f"Only a pace of up to {span(_LONGEST_THAT_SLEEPS)} can sleep, like `{example}`.")
    if seconds is None:
        return _at_a_fixed_hour(text, typed)
    if not SHORTEST <= seconds <= LONGEST:
        raise SettingError(f"A pace is from {span(SHORTEST)} to {span(LONGEST)}. {_EXAMPLES}")
    return Pace(seconds, night=night)


def _minute(hour: str, minute: str | None, half: str | None, typed: str) -> int:
    if int(minute or 0) > 59 or int(hour) > (12 if half else 23):
        raise SettingError(f"{quoted(typed, 60)} has no such time of day. {_EXAMPLES}")
    hours = int(hour) % 12 + (12 if half == "p" else 0) if half else int(hour)
    return hours * 60 + int(minute or 0)


def _night(text: str, typed: str) -> Night:
    start, end = _USUAL_NIGHT
    if hours := re.search(rf"(?:from |between )?{_TIME} ?(?:[-–—]|to|until|till?|and) ?{_TIME}", text):
        start, end = (
            _minute(hours[1], hours[2], hours[3], typed),
            _minute(hours[4], hours[5], hours[6], typed),
        )
        if not hours[3] and end < start < 12 * 60:  # 11 to 7
            start += 12 * 60
        text = text.replace(hours[0], " ")
    if not 0 < (end - start) % 1440 <= _LONGEST_NIGHT:
        raise SettingError(f"A night can last up to 16 hours, like `{_SLEEP_EXAMPLE.format('London')}`.")
    return Night(zones.named(text.strip(" ,:").removeprefix("in "), _SLEEP_EXAMPLE), start, end)


def _days_in(text: str) -> tuple[int, ...]:
    short, days = [day[:3].lower() for day in WEEKDAYS], set[int]()
    for first, last, working, weekend in _DAYS.findall(text):
        if first:
            start = short.index(first)
            days |= {(start + ahead) % 7 for ahead in range((short.index(last or first) - start) % 7 + 1)}
        days |= {*(WORKING_DAYS if working else ()), *((5, 6) if weekend else ())}
    return tuple(sorted(days)) if len(days) < 7 else ()


def _at_a_fixed_hour(text: str, typed: str) -> Pace:
    if re.search(r"\bevery (?:other|\d+ (?:days|weeks))|fortnight|biweekly", text):
        raise SettingError(
            "A fixed hour repeats each day or each week. Name its days, like `Mon/Wed/Fri 18:00 London`."
        )
    wanted, *unwanted = re.split(r"\b(?:except|but not)\b", text)
    days, rest = _days_in(wanted), _DAYS.sub(" ", " ".join([wanted, *unwanted]))
    if left_out := _days_in(" ".join(unwanted)):
        days = tuple(day for day in days or range(7) if day not in left_out)
    rest = _AROUND_DAYS.sub(" ", _AROUND_DAYS.sub(" ", rest)).strip()
    found = re.fullmatch(rf"(?P<before>[^\d+-]*?){_TIME}[\s,]*(?:in )?(?P<after>.*)", rest)
    if days and not found:
        raise SettingError(
            f"{quoted(typed, 60)} needs a time of day and its zone, like `weekdays 18:00 London`."
        )
    if not found or not (found[3] or found[4] or rest != text):
        raise SettingError(f"I can't read the pace {quoted(typed, 60)}. {_EXAMPLES}")
    if "weekly" in text and not days:
        raise SettingError("Say which day of the week, like `Sundays 18:00 London`.")
    minute = _minute(found[2], found[3], found[4], typed)
    if "night" in text and not found[4] and 0 < minute < 12 * 60:
        minute += 12 * 60
    gap = min(
        ((later - day) % 7 or 7 for day, later in zip(days, (*days[1:], *days[:1]), strict=True)), default=1
    )
    place = re.sub(r"^(?:[\s,/&]|and\b)+|(?:[\s,/&]|\band)+$", "", f"{found['before']} {found['after']}")
    named_days = "/".join(WEEKDAYS[day][:3] for day in days) or "daily"
    return Pace(
        gap * DAY, zones.named(place, f"{named_days} {minute // 60:02d}:{minute % 60:02d} {{}}"), minute, days
    )
