"""A game's clock: every time that it is waiting for, and which comes next."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.host.core.pace import DAY, HOUR, MINUTE, Pace
from db.games import Game

MOST_MISSES = 3
SILENCE = 7 * DAY  # with no pace, before the other side may claim
LOBBY_LIFE = 14 * DAY
LONGEST_WAIT = 30 * DAY  # for one step with no pace, or for a halted game to be mended
REMINDED, LATE = 1, 2
_MOST_SPARE = HOUR  # so that a restart does not put a daily deadline off for a day

Alarm = Literal["expire", "resume", "abandon", "carry out", "forfeit", "remind", "late", "miss"]


class Pause(Struct):
    by: Literal["players", "umpire", "removal"]
    since: float
    until: float
    asked_by: int = 0  # the seat whose allowance it uses
    paid_to: float = 0


class Clock(Struct, omit_defaults=True):
    """Its tables are by seat."""

    since: float = 0  # when the lobby or the step opened
    due: float = 0  # the deadline, if there is a pace
    extended: float = 0  # by umpires, this step
    heard: dict[int, float] = {}  # when each seat last gave orders this step
    told: dict[int, int] = {}  # REMINDED or LATE
    misses: dict[int, int] = {}  # in a row
    vacant: dict[int, float] = {}  # until when each seat is open to a substitute
    caretaken: dict[int, bool] = {}  # seats that the computer minds, and whether their players may come back
    review_until: float = 0
    pause: Pause | None = None
    pause_offer: tuple[str, int] | None = None  # the side that asks, and for how long
    faults: int = 0
    halted_at: float = 0
    cut_off: bool = False  # the players know that the channel cannot be reached
    spare: float = (
        0  # lost time that lengthens the grace period, since a deadline at a fixed hour cannot take it
    )
    pause_offer_ends: float = 0  # if the pause that is asked for is until a date
    paused: dict[int, float] = {}  # seconds of its allowance that each seat has used
    lapses: dict[int, int] = {}  # how often each seat's player has missed enough turns to lose it
    draw_passed: bool = False  # the other side has played on since a draw was offered
    flagged: bool = False  # a line was refused this step, or a player asked for the umpire

    def restart(self, pace: Pace, now: float) -> None:
        """Give the open step its full time."""
        start = self.pause.since if self.pause else now  # resuming adds the pause's length
        self.since, self.extended, self.heard, self.told = start, 0, {}, {}
        self.spare = 0
        self.due = start + pace.deadline(now) - now if pace.seconds else 0

    def shift(self, seconds: float, pace: Pace | None = None) -> None:
        """Give back lost time. With the `pace`, a deadline keeps its fixed hour, and does not fall at night."""
        self.since += seconds
        if self.due and pace and pace.zone and not self.extended:
            owed_until = self.due + self.spare + seconds
            self.due = pace.fixed_hour_from(owed_until - _MOST_SPARE)
            self.spare = max(0, owed_until - self.due)
        elif self.due:
            self.due = pace.after(self.due + seconds, 0) if pace else self.due + seconds
        if self.review_until:
            self.review_until += seconds
        self.heard = {seat: moment + seconds for seat, moment in self.heard.items()}
        self.vacant = {seat: moment + seconds for seat, moment in self.vacant.items()}

    def extend(self, seconds: float, now: float) -> None:
        """A deadline that has passed is extended from now."""
        self.due = max(self.due, now) if self.due else 0
        self.shift(seconds)
        self.extended, self.told = self.extended + seconds, {}

    def due_from(self, seat_id: int) -> float:
        """The deadline, or with no pace the end of the seat's seven silent days."""
        silent_enough = self.heard.get(seat_id, self.since) + SILENCE
        return self.due or min(silent_enough, self.since + LONGEST_WAIT)

    def grace_ends(self, pace: Pace) -> float:
        return pace.after(self.due + self.spare, pace.grace)

    def alarm(self, game: Game, pace: Pace, awaited: Sequence[int]) -> tuple[float, Alarm] | None:
        if game.status != "playing":
            return (self.since + LOBBY_LIFE, "expire") if game.status == "lobby" else None
        if self.pause and self.pause.by == "removal":
            return None
        if game.halted:
            return self.halted_at + LONGEST_WAIT, "abandon"
        if self.pause:
            return self.pause.until, "resume"
        if game.locked:
            return (self.review_until, "carry out") if self.review_until else None
        if self.vacant:
            return min(self.vacant.values()), "forfeit"
        return min((self._next_for(seat_id, pace) for seat_id in awaited), default=None)

    def _next_for(self, seat_id: int, pace: Pace) -> tuple[float, Alarm]:
        due, told = self.due_from(seat_id), self.told.get(seat_id, 0)
        if told < LATE:
            return (due, "late") if told else (pace.before(due, pace.grace), "remind")
        return (self.grace_ends(pace), "miss") if pace.seconds else (due + LONGEST_WAIT - SILENCE, "abandon")


def vacancy(pace: Pace) -> int:
    """How long an empty seat waits for a substitute."""
    return 30 * MINUTE if pace.live else 3 * DAY
