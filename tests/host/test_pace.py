import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.host.core.clock import Clock
from bot.host.core.pace import DAY, HOUR, Pace
from bot.host.core.time_words import read_pace, read_span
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
        ("daily 18:00 Amsterdma", "Europe/Amsterdam"),
        ("daily 18:00 UTC+22", "don't know the time zone"),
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


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("weekly", "by post, 7 days a turn"),
        ("Two days", "by post, 2 days a turn"),
        ("half an hour", "live, 30 minutes a turn"),
        ("an hour and a half", "by post, 1 hour 30 minutes a turn"),
        ("forty-eight hours", "by post, 2 days a turn"),
        ("every other day", "by post, 2 days a turn"),
        ("1h30", "by post, 1 hour 30 minutes a turn"),
        ("nightly at 9 Denver", "daily at 21:00, America/Denver time"),
        ("daily 9pm London Ontario", "daily at 21:00, America/Toronto time"),
        ("daily except weekends 8pm Ontario", "weekdays at 20:00, America/Toronto time"),
        ("1h, sleep 11-7 Rome", "by post, 1 hour a turn, asleep from 23:00 to 07:00, Europe/Rome time"),
        ("a fortnight", "by post, 14 days a turn"),
        ("weekdays 18:00 London", "weekdays at 18:00, Europe/London time"),
        ("Mon-Fri at 6pm UK time", "weekdays at 18:00, Europe/London time"),
        ("Mon/Thu 7pm New York", "Monday/Thursday at 19:00, America/New York time"),
        (
            "every Tuesday and Saturday, 8.30pm Pacific Time",
            "Tuesday/Saturday at 20:30, America/Los Angeles time",
        ),
        ("weekly on Sundays at noon (Munich)", "Sunday at 12:00, Europe/Berlin time"),
        ("9pm Seattle on weekends", "Saturday/Sunday at 21:00, America/Los Angeles time"),
        ("daily 18:00 Mumbai", "daily at 18:00, Asia/Kolkata time"),
        ("daily 18:00 Beijing", "daily at 18:00, Asia/Shanghai time"),
        ("daily 18:00 München", "daily at 18:00, Europe/Berlin time"),
        ("daily 18:00 Frankfurt", "daily at 18:00, Europe/Berlin time"),
        ("daily 18:00 Sunderland", "daily at 18:00, Europe/London time"),
        ("daily 18:00 Germany", "daily at 18:00, Europe/Berlin time"),
        ("daily 18:00 India Standard Time", "daily at 18:00, Asia/Kolkata time"),
        ("daily 18:00 California", "daily at 18:00, America/Los Angeles time"),
        ("daily 18:00 Portland, Maine", "daily at 18:00, America/New York time"),
        ("daily 18:00 Birmingham UK", "daily at 18:00, Europe/London time"),
        ("daily 18:00 GMT+5:30", "daily at 18:00, UTC+05:30 time"),
        ("daily 6pm UTC-3", "daily at 18:00, UTC-03:00 time"),
        (
            "1 hour, sleep 23:00-08:00 Paris",
            "by post, 1 hour a turn, asleep from 23:00 to 08:00, Europe/Paris time",
        ),
        (
            "10 min, paused overnight in Tokyo",
            "live, 10 minutes a turn, asleep from 23:00 to 08:00, Asia/Tokyo time",
        ),
    ],
)
def test_paces_as_people_say_them(typed, told):
    assert str(read_pace(typed)) == told and read_pace(told) == read_pace(typed)


@pytest.mark.parametrize(
    "place", ["Portland", "Birmingham", "Springfield", "IST", "Australia", "USA", "Georgia"]
)
def test_an_ambiguous_place_is_asked_about_and_each_answer_is_taken(place):
    with pytest.raises(SettingError, match="Which do you mean") as asked:
        read_pace(f"Mon/Thu 7pm {place}")
    options = [read_pace(option) for option in re.findall("`(Mon/Thu.+?)`", str(asked.value))]
    assert len({option.zone for option in options}) == len(options) > 1


def in_paris(*moment):
    return datetime(*moment, tzinfo=ZoneInfo("Europe/Paris")).timestamp()


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("until 4 Jan", (2027, 1, 4, 12)),
        ("till January 4th, 6pm", (2027, 1, 4, 18)),
        ("Until the 4th of January at 9:00 London", (2027, 1, 4, 10)),
        ("until 2027-01-04", (2027, 1, 4, 12)),
        ("until 14/1", (2027, 1, 14, 12)),
        ("until next Monday", (2027, 1, 4, 12)),
        ("until tomorrow", (2026, 12, 30, 12)),
        ("until 9am", (2026, 12, 30, 9)),
        ("until the 3rd", (2027, 1, 3, 12)),
        ("a couple of days", (2026, 12, 31, 15)),
    ],
)
def test_a_pause_until_a_date(typed, end):
    now = in_paris(2026, 12, 29, 15)
    assert now + read_span(typed, 30 * DAY, now, "Europe/Paris") == in_paris(*end)


@pytest.mark.parametrize("typed", ["until 4/1", "until whenever", "2-3 days", "3", "until 4 Jan 2020"])
def test_a_date_that_is_unclear_or_past_is_refused(typed):
    with pytest.raises(SettingError, match="ike `"):
        read_span(typed, 30 * DAY, in_paris(2026, 12, 29, 15))


@pytest.mark.parametrize("lost", [20, 50 * 60, 10 * HOUR, 7 * DAY + 5, 90 * DAY])
@pytest.mark.parametrize("typed", ["daily 18:00 Paris", "Mon/Thu 18:00 Paris"])
def test_a_fixed_hour_survives_lost_time_and_none_of_that_time_is_kept_from_the_players(typed, lost):
    clock, pace = Clock(), read_pace(typed)
    clock.restart(pace, in_paris(2027, 1, 5, 9))
    due, grace_ends = clock.due, clock.grace_ends(pace)
    clock.shift(lost, pace)
    assert clock.due == pace.fixed_hour_from(clock.due) and clock.grace_ends(pace) >= grace_ends + lost
    assert (clock.due == due) == (lost < HOUR)


@pytest.mark.parametrize(("night", "morning"), [("23:00-08:00", 8), ("1am to 7am", 7)])
def test_a_sleeping_clock_counts_only_waking_time(night, morning):
    pace = read_pace(f"1 hour, sleep {night} Paris")
    bedtime = in_paris(2027, 3, 27, 23) + (2 * HOUR if morning == 7 else 0)  # summer time begins that night
    assert pace.deadline(bedtime - 20 * 60) == in_paris(2027, 3, 28, morning, 40)
    assert pace.deadline(bedtime + HOUR / 2) == in_paris(2027, 3, 28, morning + 1)
    assert pace.before(in_paris(2027, 3, 28, morning, 5), 15 * 60) == bedtime - 10 * 60
    assert pace.deadline(bedtime - 5 * HOUR) == bedtime - 4 * HOUR
