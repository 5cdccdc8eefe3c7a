"""The ways in which the first release's veteran thought that a company might spend a turn."""

from functools import cached_property
from typing import Literal, get_args

from engine.foxtrot.board import Side, enemy_of, turned_east
from engine.foxtrot.deployment import front
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.links import in_link
from engine.foxtrot.masks import mask_of, members, widened
from engine.foxtrot.players.aims import holds_shared_out, middle, nearest_prize, steps_between, whereabouts
from engine.foxtrot.sight import in_sight
from engine.foxtrot.state import Order, Platoon, Position, Target

Posture = Literal["press", "mass", "stand", "ambush", "force", "spear", "dash"]
POSTURES: tuple[Posture, ...] = get_args(Posture)
Orders = dict[str, Order]


class Doctrine:
    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.side, self.board = position, side, position.board
        self.platoons = position.companies[side].platoons
        self.own, self.enemies = whereabouts(position, side), whereabouts(position, enemy_of(side))
        self.scenario, self.range = position.definition, position.rules.range
        self.post = nearest_prize(position, enemy_of(side))  # what it must keep the enemy off
        self.holds = holds_shared_out(position, side)
        self._safe_to_run = position.rules.strategic + position.rules.tactical + self.range

    @property
    def postures(self) -> tuple[Posture, ...]:
        """Those worth trying. A loose flag goes to whoever drives on to it, which one turn's trial undervalues."""
        if self.objective != "flag":
            return POSTURES
        near = min(map(self.gap, self.platoons.values())) <= 2 * self.range
        return ("force", "spear") if near else ("press",)

    def orders(self, posture: Posture) -> Orders:
        return {
            letter: self._duty(letter, platoon) or self._order(letter, posture)
            for letter, platoon in self.platoons.items()
            if not platoon.consolidating
        }

    def gap(self, platoon: Platoon) -> int:
        return min(distance(own, enemy) for own in platoon.tanks.values() for enemy in self.enemies)

    @cached_property
    def defending(self) -> bool:
        return self.scenario.defends(self.side)

    @cached_property
    def guard(self) -> str | None:
        """The platoon that keeps a tank on the hex that the enemy must enter, where no rush can then get in."""
        if not (self.post and self.platoons):
            return None
        post = self.post
        nearest = min(
            self.platoons, key=lambda letter: steps_between(self.platoons[letter].tanks.values(), post)
        )
        return nearest if len(self.platoons) > 1 or self.defending else None

    def _duty(self, letter: str, platoon: Platoon) -> Order | None:
        """An order that does not depend on the posture."""
        if self.position.bears_flag(self.side, letter):
            return Order(self.scenario.home_of(self.side), "strategic", "column", "evade")
        if letter != self.guard or not self.post:
            return None
        away = min(distance(spot, self.post) for spot in platoon.tanks.values())
        return (
            Order(self.post, "strategic", "box", "evade")
            if away > 4
            else Order(self.post if away else None, "tactical", "box")
        )

    @cached_property
    def quarry(self) -> Hex:
        """The enemy tank for the whole company to fall on: near, with few friends, or else the most dangerous."""
        position, centre = self.position, middle(self.own)
        if position.carrier and position.carrier.side != self.side:
            return position.hex_of(position.carrier)
        raiders = [
            spot for tank, spot in position.tanks(enemy_of(self.side)) if position.platoon(tank).has_flag
        ]
        return min(
            raiders or self.enemies,
            key=lambda spot: (
                3 * distance(centre, spot) + sum(distance(spot, other) <= 3 for other in self.enemies),
                self.board.facing_east(self.side, spot),
            ),
        )

    @cached_property
    def objective(self) -> Target:
        position = self.position
        if self.scenario.exit_of(self.side):
            return "exit"
        if self.scenario.flag and not position.carrier:
            return "flag"
        if goal := next(iter(self.holds.values()), None) or nearest_prize(position, self.side):
            return goal
        return self._block if self.defending else self.quarry

    @cached_property
    def _block(self) -> Hex:
        """Where a defender stands in the attacker's way."""
        board, way_out, half = (
            self.board,
            self.scenario.exit_of(enemy_of(self.side)),
            max(3, len(self.enemies) // 2),
        )
        if way_out:
            leaders = sorted(self.enemies, key=lambda spot: (way_out.away(board, spot), -spot))[:half]
            away = max(min(way_out.away(board, leaders[0]) - 8, 7), 1)
            return board.nearest(way_out.level_with(board, middle(leaders), away), board.open)
        if not self.post:
            return self.quarry
        across, down = turned_east(self.side, front(self.scenario, self.side))
        leaders = sorted(
            self.enemies, key=lambda spot: (across * (spot // 100) + down * (spot % 100), -spot)
        )[:half]
        (column, row), (their_column, their_row) = divmod(self.post, 100), divmod(middle(leaders), 100)
        column += across or (their_column - column) // 3
        row += down or (their_row - row) // 3
        return board.nearest(100 * max(column, 1) + max(row, 1), board.open)

    @cached_property
    def _spearhead(self) -> Platoon | None:
        """The platoon nearest the objective, which drives on to it while the others stop to fire."""
        goal = self.position.aim_of(Order(self.objective))
        free = [platoon for letter, platoon in self.platoons.items() if goal and letter != self.guard]
        return min(
            free, key=lambda p: min(distance(spot, goal or 0) for spot in p.tanks.values()), default=None
        )

    def _order(self, letter: str, posture: Posture) -> Order:
        platoon = self.platoons[letter]
        gap, target = self.gap(platoon), self.objective
        if target in self.holds.values():
            target = self.holds[letter]
        if target == "exit":
            return self._run(platoon, posture)
        match posture:
            case "dash":
                return Order(target, "strategic", "line", "evade")
            case "force" | "spear" if posture == "force" or platoon is self._spearhead:
                return Order(target, "tactical", "line", "engage_at_will")
            case "stand":
                return Order(None, "tactical", platoon.order.formation)
            case "ambush":
                target = self._cover(platoon)
            case "mass" if gap <= self._safe_to_run:
                target = self.quarry
        return Order(target, "strategic" if gap > self._safe_to_run else "tactical", "line")

    def _run(self, platoon: Platoon, posture: Posture) -> Order:
        """Breaking through. An even fight costs more tanks than running past, so the choice is of pace and shape."""
        if posture == "stand" and self.gap(platoon) <= self.range:
            return Order("exit", "tactical", "line", "evade")
        return Order("exit", "strategic", "box" if posture == "mass" else "line", "evade")

    def _cover(self, platoon: Platoon) -> Hex:
        """A hex behind a crater and near friends, which the enemy must come round a few at a time to see."""
        here, centre, craters = middle(list(platoon.tanks.values())), middle(self.own), self.board.craters
        near = mask_of(far for spot in in_link(here) for far in in_link(spot)) & self.board.open
        approach = sorted(self.enemies, key=lambda spot: distance(here, spot))[:4]

        def exposure(spot: Hex) -> tuple[int, Hex]:
            seen = sum(distance(spot, enemy) > 8 or in_sight(spot, enemy, craters) for enemy in approach)
            return 2 * seen + distance(spot, centre), self.board.facing_east(self.side, spot)

        return min(members(near & widened(mask_of(craters))), key=exposure, default=centre)
