"""What players accept by joining a game, beyond its own settings."""

from typing import Literal, get_args

from msgspec import Struct, structs

from bot.host.core.pace import Pace
from bot.host.core.time_words import read_pace
from engine.settings import one_of

Policy = Literal["substitute", "forfeit", "caretaker"]
Review = Literal["always", "flagged", "never"]
POLICIES: tuple[Policy, ...] = get_args(Policy)


class Terms(Struct, frozen=True, omit_defaults=True):
    pace: Pace = Pace()
    missed: Policy = "substitute"
    umpired: bool = False
    suggest: bool = False  # players may have the computer draft their orders
    tutorial: bool = False
    commands: dict[str, int] = {}  # in a team game, the seat given each "side:part"
    review: Review = "always"  # which turns wait for the umpire, if there is one
    talk_to_enemy: bool = False
    dispatch_delay: int = 0  # the fewest turns that a player's dispatch to another player takes

    def changed(self, pace: str | None, missed: str | None) -> "Terms":
        """These terms with whatever was typed. Raises SettingError."""
        policy = one_of("missed-turn policy", missed, POLICIES) if missed else self.missed
        return structs.replace(self, pace=read_pace(pace) if pace else self.pace, missed=policy)
