"""One game in memory, with all its secrets: the open step, its keys, and every seat's draft.

Nothing that writes for a reader is given one. `visible` makes a view of it for each reader.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import msgspec

from bot.host.core import rights, teams
from bot.host.core.seated import SeatedGame
from db.games import Seat
from db.steps import DraftRow, Step
from engine.protocol import Draft, Phase


def to_json(value: Any) -> str:
    return msgspec.json.encode(value).decode()


@dataclass
class Table(SeatedGame):
    open_step: Step | None  # None in a lobby
    drafts: dict[int, DraftRow]  # by seat

    @property
    def step(self) -> Step:
        if self.open_step is None:
            raise rights.not_playing(self.game)
        return self.open_step

    @cached_property
    def state(self) -> Any:
        return self.state_at(self.step)

    def state_at(self, step: Step) -> Any:
        return msgspec.json.decode(step.state, type=self.rules.state_type)

    def view(self, side: str | None) -> Any:
        return self.rules.view(self.state, side)

    @cached_property
    def phase(self) -> Phase:
        return self.rules.phase(self.view(None))

    def phase_at(self, step: Step) -> Phase:
        return self.rules.phase(self.rules.view(self.state_at(step), None))

    def draft(self, seat: Seat) -> DraftRow:
        return self.drafts.get(seat.id) or DraftRow(seat.id)

    def lines(self, seat: Seat) -> Draft:
        """The orders of this seat's side."""
        return msgspec.json.decode(self.draft(self.captain(seat)).lines, type=Draft)

    def set_lines(self, seat: Seat, lines: Draft) -> None:
        captain = self.captain(seat)
        self.drafts[captain.id] = replace(self.draft(captain), lines=to_json(lines))

    def for_this_step(self, side: str, lines: Draft) -> Draft:
        """What is locked, carried out and published. The rest of a draft is a secret plan for later steps."""
        return self.hosted.aids.for_this_step(self.view(side), lines) if lines else ()

    @property
    def orders(self) -> dict[str, Draft]:
        return {seat.side: self.for_this_step(seat.side, self.lines(seat)) for seat in self.seats}

    def to_move(self, seat: Seat) -> bool:
        return seat.side in self.phase.acting

    def acts(self, seat: Seat) -> bool:
        """Whether this seat must be ready before the step locks."""
        if not self.to_move(seat):
            return False
        if len(self.seats) == len(self.rules.about.sides):
            return True
        return teams.is_needed(self, seat, self.hosted.aids.parts(self.view(seat.side)))

    @property
    def awaited(self) -> list[Seat]:
        return [seat for seat in self.seats if self.acts(seat) and not self.draft(seat).ready]

    @property
    def computers_to_move(self) -> list[Seat]:
        game = self.game
        if game.status != "playing" or game.locked or game.halted:
            return []
        return [seat for seat in self.seats if seat.computer and seat in self.awaited]
