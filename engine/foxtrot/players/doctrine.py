"""The ways in which a company might spend a turn. The veteran tries them out, for itself and for its enemy."""

from functools import cached_property
from typing import Literal, get_args

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.combat import RANGE
from engine.foxtrot.hexes import Hex, distance
from engine.foxtrot.links import in_link
from engine.foxtrot.masks import mask_of, members, widened
from engine.foxtrot.scenarios import SCENARIOS
from engine.foxtrot.sight import in_sight
from engine.foxtrot.state import HEXES_A_TURN, Order, Platoon, Position, Target

Posture = Literal["press", "mass", "stand", "ambush", "force", "spear", "dash"]
POSTURES: tuple[Posture, ...] = get_args(Posture)
Orders = dict[str, Order]

_SAFE_TO_RUN = HEXES_A_TURN["strategic"] + HEXES_A_TURN["tactical"] + RANGE


def middle(spots: list[Hex]) -> Hex:
    return min(spots, key=lambda spot: sum(distance(spot, other) for other in spots))


class Doctrine:
    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.side, self.board = position, side, position.board
        self.platoons = position.companies[side].platoons
        self.own = [spot for _, spot in position.tanks(side)]
        self.enemies = [spot for _, spot in position.tanks(enemy_of(side))]
        self.post = self.board.command_post(side)

    @property
    def postures(self) -> tuple[Posture, ...]:
        """Those worth trying. A loose flag goes to whoever drives on to it, which one turn's trial undervalues."""
        if self.objective != "flag":
            return POSTURES
        near = min(map(self.gap, self.platoons.values())) <= 2 * RANGE
        return ("force", "spear") if near else ("press",)

    def orders(self, posture: Posture) -> Orders:
        return {
            letter: self._duty(letter, platoon) or self._order(platoon, posture)
            for letter, platoon in self.platoons.items()
            if not platoon.consolidating
        }

    def gap(self, platoon: Platoon) -> int:
        return min(distance(own, enemy) for own in platoon.tanks.values() for enemy in self.enemies)

    @cached_property
    def defending(self) -> bool:
        return self.side == "red" and self.position.scenario in ("assault", "breakthrough")

    @cached_property
    def guard(self) -> str | None:
        """The platoon that keeps a tank on the command post, where no rush can then get in."""
        scenario = self.position.scenario
        if self.side not in SCENARIOS[scenario].command_posts or scenario == "one-flag":
            return None
        nearest = min(
            self.platoons,
            key=lambda letter: min(distance(s, self.post) for s in self.platoons[letter].tanks.values()),
        )
        return nearest if len(self.platoons) > 1 or self.defending else None

    def _duty(self, letter: str, platoon: Platoon) -> Order | None:
        """An order that does not depend on the posture."""
        if self.position.bears_flag(self.side, letter):
            return Order(self.post, "strategic", "column", "evade")
        if letter != self.guard:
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
        match position.scenario, self.side:
            case "king-of-the-hill", _:
                return self.board.centre
            case "one-flag", _ if not position.carrier:
                return "flag"
            case "breakthrough", "blue":
                return "exit"
            case ("assault", "blue") | ("regular-battle" | "capture-the-flag", _):
                return self.board.command_post(enemy_of(self.side))
        return self._block if self.defending else self.quarry

    @cached_property
    def _block(self) -> Hex:
        """Where a defender stands in the attacker's way."""
        leaders = sorted(self.enemies, reverse=True)[: max(3, len(self.enemies) // 2)]
        row = middle(leaders) % 100
        if self.position.scenario == "assault":
            spot = self.post - 200 + (row - self.post % 100) // 3
        else:
            spot = 100 * min(max(leaders[0] // 100 + 8, self.board.width - 7), self.board.width - 1) + row
        return self.board.nearest(spot, self.board.open)

    @cached_property
    def _spearhead(self) -> Platoon | None:
        """The platoon nearest the objective, which drives on to it while the others stop to fire."""
        goal = self.position.aim_of(Order(self.objective))
        free = [platoon for letter, platoon in self.platoons.items() if goal and letter != self.guard]
        return min(
            free, key=lambda p: min(distance(spot, goal or 0) for spot in p.tanks.values()), default=None
        )

    def _order(self, platoon: Platoon, posture: Posture) -> Order:
        gap, target = self.gap(platoon), self.objective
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
            case "mass" if gap <= _SAFE_TO_RUN:
                target = self.quarry
        return Order(target, "strategic" if gap > _SAFE_TO_RUN else "tactical", "line")

    def _run(self, platoon: Platoon, posture: Posture) -> Order:
        """Breaking through. An even fight costs more tanks than running past, so the choice is of pace and shape."""
        if posture == "stand" and self.gap(platoon) <= RANGE:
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
