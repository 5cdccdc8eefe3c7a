"""/game new with no options: a few lists, each with a sensible choice made already."""

from dataclasses import dataclass

from bot.host.core.blocks import Heading, Note, Text
from bot.host.core.catalog import Hosted
from bot.host.core.host import Host
from bot.host.core.notices import Button, Notice
from bot.host.core.people import Person, Place
from bot.host.seating import lobby
from engine.dice import KeyedDice
from engine.players import level_named
from engine.protocol import Choice
from engine.settings import asked_for

_OPPONENTS = (
    Choice("Anyone here: whoever presses Join", ""),
    Choice("Computer recruit: heads for the objective", "recruit"),
    Choice("Computer veteran: thinks ahead", "veteran"),
    Choice("Computer ace: thinks ten times as hard", "ace"),
)
_PACES = (
    Choice("This server's usual", ""),
    Choice("Live: 10 minutes a turn", "10 minutes"),
    Choice("A day a turn", "1 day"),
    Choice("Three days a turn", "3 days"),
    Choice("No deadlines", "none"),
)
_FOG = [
    Choice("Off: everyone sees the whole board", ""),
    Choice("Double-blind: you see only what your forces see", "on"),
]
_QUESTIONS = ("Game", "Scenario", "Opponent", "Side", "Pace", "Fog")


@dataclass
class _Choices:
    """What has been chosen so far, as a number for each question. The buttons carry these."""

    host: Host
    numbers: dict[str, int]

    @classmethod
    def read(cls, host: Host, path: str) -> "_Choices":
        return cls(
            host, dict(zip(_QUESTIONS, map(int, filter(str.isdecimal, path.split("_"))), strict=False))
        )

    @property
    def path(self) -> str:
        return "_".join(str(self.numbers.get(question, 0)) for question in _QUESTIONS)

    @property
    def hosted(self) -> Hosted:
        return self.host.catalog[self.chosen("Game").text]

    def options(self, question: str) -> list[Choice]:
        if question == "Game":
            return [Choice(each.rules.about.title, each.rules.about.key) for each in self.host.catalog]
        about = self.hosted.rules.about
        if question == "Scenario":
            usual = self.hosted.rules.settle({}, KeyedDice(b"")).get("scenario")
            scenarios = [
                choice for option in about.options if option.key == "scenario" for choice in option.choices
            ]
            return sorted(scenarios, key=lambda choice: choice.text != usual) or [Choice("", "")]
        if question == "Fog":
            return _FOG if about.has_setting("fog") else _FOG[:1]
        if question == "Side":
            return [*(Choice(side.name, side.key) for side in about.sides), Choice("Random", "random")]
        return list(_OPPONENTS if question == "Opponent" else _PACES)

    def chosen(self, question: str) -> Choice:
        options = self.options(question)
        return options[self.numbers.get(question, 0) % len(options)]

    @property
    def asked(self) -> dict[str, str]:
        return asked_for("", scenario=self.chosen("Scenario").text, fog=self.chosen("Fog").text)


def page(host: Host, path: str = "", answered: int = 0, token: str = "") -> Notice:
    """`answered` counts the questions from 1, and `token` is what was picked from that one's list."""
    choices = _Choices.read(host, path)
    if answered and token.isdecimal():
        question = _QUESTIONS[(answered - 1) % len(_QUESTIONS)]
        choices.numbers[question] = int(token)
        if question == "Game":
            choices.numbers |= {"Scenario": 0, "Side": 0}
    rules = choices.hosted.rules
    description = rules.describe(rules.settle(choices.asked, KeyedDice(b"")))
    needless = {
        "Side": description.even,
        "Pace": bool(choices.chosen("Opponent").text),
        "Fog": description.blind and not choices.chosen("Fog").text,  # the scenario has its own
    }
    lists = []
    for number, question in enumerate(_QUESTIONS, 1):
        names, _, details = zip(
            *(choice.label.partition(": ") for choice in choices.options(question)), strict=True
        )
        if names[1:] and not needless.get(question):
            label = f"{question}: {choices.chosen(question).label.partition(': ')[0]}"
            options = tuple((name, str(index)) for index, name in enumerate(names))
            lists.append(
                Button(label, "new", 0, value=number, path=choices.path, options=options, details=details)
            )
    return Notice.of(
        Heading("A new game"),
        Text(f"**{description.name}.** {description.goal}"),
        Note(
            "For a challenge, teams, umpires, maps or this server's scenarios, give `/game new` its options."
        ),
        buttons=(
            *lists,
            Button("Start", "new", 0, tone="go", path=choices.path),
            Button("Tutorial", "tutorial", 0, kind=rules.about.key),
        ),
    )


async def start(host: Host, person: Person, home: Place, path: str) -> int:
    choices = _Choices.read(host, path)
    level = choices.chosen("Opponent").text
    return await lobby.create(
        host,
        person,
        home,
        choices.chosen("Game").text,
        choices.asked,
        choices.chosen("Side").text,
        pace=None if level else choices.chosen("Pace").text or None,
        computer=level_named(level) if level else None,
    )
