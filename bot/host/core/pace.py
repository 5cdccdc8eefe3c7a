"""How long each turn may take, and when its deadline falls."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta

from msgspec import Struct

from bot.host.core import zones
from engine.text import counted

MINUTE, HOUR, DAY = 60, 3600, 86400
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
WORKING_DAYS = (0, 1, 2, 3, 4)


def _daily(zone: str, minute: int, around: float, days: range) -> Iterator[datetime]:
    """Built from the local date, so that summer time does not shift it."""
    clock = zones.clock_of(zone)
    today = datetime.fromtimestamp(around, clock).date()
    return (datetime.combine(today + timedelta(day), time(*divmod(minute, 60)), clock) for day in days)


def _time_of_day(minute: int) -> str:
    return f"{minute // 60:02d}:{minute % 60:02d}"


class Night(Struct, frozen=True):
    """When a quick game's clock sleeps."""

    zone: str
    start: int  # minutes of the day
    end: int

    def waking_hours(self, around: float, days: range) -> Iterator[tuple[float, float]]:
        shift = int(self.start < self.end)  # a night that starts after midnight ends the day before's waking
        later = range(days.start + shift, days.stop + shift, days.step)
        pairs = zip(
            _daily(self.zone, self.end, around, days),
            _daily(self.zone, self.start, around, later),
            strict=True,
        )
        return ((morning.timestamp(), evening.timestamp()) for morning, evening in pairs)


class Pace(Struct, frozen=True, omit_defaults=True):
    seconds: int = 0  # 0 is no pace. With a fixed hour, it is the shortest time between two deadlines.
    zone: str = ""  # set for a deadline at a fixed hour
    minute: int = 0  # of the day, in that zone
    days: tuple[int, ...] = ()  # of the week, from Monday as 0. None means every day.
    night: Night | None = None

    @property
    def live(self) -> bool:
        return 0 < self.seconds < HOUR

    @property
    def grace(self) -> int:
        return min(max(self.seconds // 4 // MINUTE * MINUTE, MINUTE), 12 * HOUR) if self.seconds else DAY

    @property
    def own_zone(self) -> str:
        return self.night.zone if self.night else self.zone

    def deadline(self, opened: float) -> float:
        if self.zone:
            return self.fixed_hour_from(opened + self.seconds // 2)
        return self.after(opened, self.seconds)

    def fixed_hour_from(self, earliest: float) -> float:
        hours = _daily(self.zone, self.minute, earliest, range(9))
        moments = (hour.timestamp() for hour in hours if not self.days or hour.weekday() in self.days)
        return next(moment for moment in moments if moment >= earliest)

    def after(self, moment: float, seconds: float) -> float:
        """So many waking seconds later."""
        for morning, evening in self.night.waking_hours(moment, range(-1, 60)) if self.night else ():
            moment = max(moment, morning)
            if moment + seconds <= evening:
                break
            seconds -= max(0, evening - moment)
        return moment + seconds

    def before(self, moment: float, seconds: float) -> float:
        for morning, evening in self.night.waking_hours(moment, range(0, -60, -1)) if self.night else ():
            moment = min(moment, evening)
            if moment - seconds >= morning:
                break
            seconds -= max(0, moment - morning)
        return moment - seconds

    def __str__(self) -> str:
        if self.zone:
            named = "/".join(WEEKDAYS[day] for day in self.days) or "daily"
            days = "weekdays" if self.days == WORKING_DAYS else named
            return f"{days} at {_time_of_day(self.minute)}, {self.zone.replace('_', ' ')} time"
        if not self.seconds:
            return "no deadlines"
        told = f"{'live' if self.live else 'by post'}, {span(self.seconds)} a turn"
        if night := self.night:
            hours = f"{_time_of_day(night.start)} to {_time_of_day(night.end)}"
            told += f", asleep from {hours}, {night.zone.replace('_', ' ')} time"
        return told


def span(seconds: float) -> str:
    """A length of time in its two largest units."""
    minutes = max(1, round(seconds / MINUTE))
    parts = ((minutes // 1440, "day"), (minutes // 60 % 24, "hour"), (minutes % 60, "minute"))
    return " ".join([counted(count, unit) for count, unit in parts if count][:2])
