"""What a game adds to help its players: menus, forecasts, odds, a board in words, and maps of their own."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from engine.protocol import Draft, Events, Reading, Rules, SettingError, Settings, State, View
from engine.text import plain_lines

Shade = Literal["", "near", "far", "fight"]


@dataclass(frozen=True)
class Pick:
    """One choice in a menu. It leads to another menu, or is an order, as a player would type it."""

    label: str
    token: str  # a few letters and digits, unique in its menu, and the same after a restart
    then: "Callable[[], Menu] | str"
    part: str = ""  # offered only to whoever commands this part
    about: str = ""  # a few words on why one might choose it
    # The rest is for a board that can be touched.
    at: tuple[str, ...] = ()  # the places that choose it
    shade: Shade = ""  # how they are lit
    chosen: bool = False  # it is the one of its group that holds now


@dataclass(frozen=True)
class Menu:
    prompt: str
    groups: dict[str, list[Pick]]  # by title; an empty one is not shown
    place: str = ""  # where the picture above it should be framed
    unlisted: tuple[Pick, ...] = ()  # not shown, but older messages may have buttons for them
    spread: tuple[str, ...] = ()  # the titles of groups that are worth a button for each pick, however many
    # The rest is for a board that can be touched.
    held: tuple[str, ...] = ()  # the places of what has been picked up
    stays: bool = False  # it opens again after an order is given from it, or from a menu under it

    @property
    def picks(self) -> list[Pick]:
        return [pick for group in self.groups.values() for pick in group]


def asking(prompt: str, picks: Iterable[Pick]) -> Menu:
    return Menu(prompt, {"Choose": list(picks)})


@dataclass(frozen=True)
class Reached:
    end: Menu | str | None  # None if a choice is not on offer
    path: tuple[str, ...]  # with the choices that were made for the player
    back: tuple[str, ...]  # the path to the last menu that had a real choice


def walk(menu: Menu, path: Sequence[str], skipping: bool = True) -> Reached:
    """Where some choices lead, going on through any menu that has only one."""
    end: Menu | str = menu
    taken: list[str] = []
    back: tuple[str, ...] = ()
    while len(taken) < len(path) or (skipping and taken and isinstance(end, Menu) and len(end.picks) == 1):
        if isinstance(end, str):
            return Reached(None, (), ())
        token = path[len(taken)] if len(taken) < len(path) else end.picks[0].token
        pick = next((each for each in (*end.picks, *end.unlisted) if each.token == token), None)
        if pick is None:
            return Reached(None, (), ())
        if len(end.picks) > 1:
            back = tuple(taken)
        taken.append(token)
        end = pick.then if isinstance(pick.then, str) else pick.then()
    return Reached(end, tuple(taken), back)


def follow(menu: Menu, path: Iterable[str]) -> Menu | str | None:
    """Where exactly these choices lead. None if one of them is not on offer."""
    return walk(menu, list(path), skipping=False).end


def percent(chance: float) -> str:
    """Never rounds a possibility to nothing, or to a certainty."""
    return "<1%" if 1e-12 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


class Aids(Generic[State, View, Events]):
    """A game subclasses this. Everything here is given one seat's view, or the public's, and never the state."""

    part_names: tuple[str, ...] = ()  # all that a side can have

    def __init__(self, rules: Rules[State, View, Events]) -> None:
        self.rules = rules

    def menu(self, view: View, draft: Draft) -> Menu:
        choices = self.rules.briefing(view).choices
        return asking("Choose your orders.", (Pick(c.label, str(n), c.text) for n, c in enumerate(choices)))

    def parts(self, view: View) -> tuple[str, ...]:
        """The parts of a side that teammates can command this step. With none, only the captain is waited for."""
        return ()

    def parts_named(self, text: str) -> list[str]:
        """The parts that a captain has typed, whether or not they exist. Here each is one letter or digit."""
        return list(dict.fromkeys(re.sub(r"\bAND\b|[\W_]", "", text.upper())))

    def lasting(self, draft: Draft) -> Draft:
        """The lines that stay when the rest of a draft is replaced by a suggestion."""
        return ()

    def for_this_step(self, view: View, draft: Draft) -> Draft:
        """The lines that are locked, carried out and published. Any others are a secret plan for later steps."""
        return draft

    def carried_over(self, view: View, plan: Draft) -> Reading:
        """What the last step's plan leaves drafted in the new one. A line that no longer works is refused."""
        return Reading((), ())

    def ready_at_once(self, view: View, draft: Draft) -> bool:
        """Whether the side has asked for this step to run as drafted, without waiting for it."""
        return False

    def can_stay_ready(self, view: View) -> bool:
        """Whether a player may be ready for several steps, until `interruption` gives a reason to stop."""
        return False

    def interruption(self, before: View, events: Events, after: View, draft: Draft) -> str:
        """What has just happened that a side with this new draft would want to answer, or nothing."""
        return ""

    def part_of(self, line: str) -> str:
        """The part that a canonical line orders, or nothing if any teammate may give it."""
        return ""

    def forecast(self, view: View, draft: Draft) -> str:
        """What the draft is likely to do."""
        return ""

    def outlook(self, view: View, draft: Draft) -> str:
        """The forecast in a sentence or two."""
        return self.forecast(view, draft)

    def news(self, before: View | None, events: Events, after: View) -> str:
        """What has just happened, told to one side in a few lines. The view from before may not be known."""
        report = self.rules.report(after, events)
        return report.story or report.summary

    def odds(self, text: str) -> str:
        """The odds of a fight as typed. Raises SettingError."""
        raise SettingError(f"{self.rules.about.title} has no odds to work out.")

    def text_board(self, view: View) -> str:
        """All that the picture of the board shows."""
        return self.rules.phase(view).standing

    def read_map(self, name: str, text: str) -> Settings:
        """The settings that play on a map file. Raises SettingError."""
        raise SettingError(f"{self.rules.about.title} has only its own map.")

    def write_map(self, view: View) -> str:
        """The file for the map in view, or nothing if the game takes none."""
        return ""

    def stock_scenario(self, name: str) -> str:
        """The file of one of the game's own scenarios, or nothing if the game takes no scenario files."""
        return ""

    def without_briefings(self, scenario_file: str) -> str:
        """A scenario file that anyone may read."""
        return scenario_file


AnyAids = Aids[Any, Any, Any]


_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = re.compile(rf"(?i)\b(?:{'|'.join(_NUMBERS)})\b")


def sides_of_fight(text: str, example: str) -> list[str]:
    sides = re.split(
        r"(?i)(?<![a-z])(?:vs?|versus|against|attacks?|attacking)(?![a-z])\.?|(?<=\d)(?: on |:)(?=\d)",
        _NUMBER.sub(lambda word: str(_NUMBERS.index(word[0].lower()) + 1), " ".join(plain_lines(text))),
    )
    if len(sides) != 2 or not all(re.search(r"\w", side) for side in sides):
        raise SettingError(f"I need two sides, with `v` between them. {example}")
    return sides
