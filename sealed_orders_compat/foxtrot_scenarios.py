"""Foxtrot's figures from when every scenario had the same ones."""

from dataclasses import dataclass

from engine.foxtrot.board import Side
from engine.foxtrot.scenario.values import HouseRules

HILL_POINTS = 10
RANGE = HouseRules().range
HEXES_A_TURN = {speed: HouseRules().hexes_a_turn(speed) for speed in ("tactical", "strategic")}


@dataclass(frozen=True)
class Scenario:
    title: str
    goal: str
    command_posts: tuple[Side, ...] = ()
    turn_limit: int | None = None
