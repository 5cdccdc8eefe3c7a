from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.host.core.pace import DAY, HOUR, Pace, read_pace
from engine.protocol import SettingError

LONDON = Pace(DAY, "Europe/London", 18 * 60)


@pytest.mark.parametrize(
    ("typed", "pace"),
    [
        ("None", Pace()),
        ("10m", Pace(600)),
        ("Live: 5 Minutes.", Pace(300)),
        ("“1,5\u00a0hours”", Pace(5400)),
        ("a day", Pace(DAY)),
        ("1 day and 12 hrs per turn", Pace(36 * HOUR)),
        ("daily 18:00 Europe/London", LONDON),
        ("Every day at 6 p.m. London time", LONDON),
        ("daily noon EST", Pace(DAY, "America/New_York", 720)),
        ("daily 9.30 São Paulo", Pace(DAY, "America/Sao_Paulo", 570)),
    ],
)
def test_paces_as_people_type_them(typed, pace):
    assert read_pace(typed) == pace == read_pace(str(pace))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 minute", "from 2 minutes to 14 days"),
        ("10", "can't read"),
        ("-5 days", "can't read"),
        ("daily 25:00 UTC", "no such time"),
        ("daily 18:00", "needs its time zone"),
        ("daily 18:00 Londn", "Europe/London"),
        ("daily 18:00 UTC+2", "don't know the time zone"),
    ],
)
def test_a_bad_pace_says_why(typed, words):
    with pytest.raises(SettingError, match=words):
        read_pace(typed)


def test_a_daily_deadline_does_not_drift_with_late_turns_or_summer_time():
    zone = ZoneInfo("Europe/London")
    moment, days = datetime(2026, 1, 1, 19, tzinfo=zone).timestamp(), []
    for _ in range(364):
        due = LONDON.deadline(moment)
        days.append(datetime.fromtimestamp(due, zone))
        moment = due + LONDON.grace
    assert {(day.hour, day.minute) for day in days} == {(18, 0)}
    assert (days[-1].date() - days[0].date()).days == 363
