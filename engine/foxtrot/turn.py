"""One turn, from unveiled orders to the next position."""

from collections.abc import Mapping

from engine.dice import Dice, KeyedDice
from engine.foxtrot import victory
from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.combat import Gunnery, halts
from engine.foxtrot.deployment import reinforce
from engine.foxtrot.events import Conduct, Events, Feat
from engine.foxtrot.fog.lookout import Lookout
from engine.foxtrot.hexes import NOWHERE, Hex
from engine.foxtrot.links import groups
from engine.foxtrot.movement.impulse import IMPULSES, Movement, PlatoonName
from engine.foxtrot.state import Order, Platoon, Position, Speed, Tank


def speed_in_force(position: Position, platoon: Platoon, order: Order) -> Speed:
    """Rules 3.3 and 6.2: a platoon that holds, is on its target or consolidates counts as tactical."""
    at_rest = order.target is None or position.aim_of(order) in platoon.tanks.values()
    return "tactical" if at_rest or platoon.consolidating else order.speed


def play_turn(
    before: Position, orders: Mapping[Side, Mapping[str, Order]], dice: Dice
) -> tuple[Position, Events]:
    turn = _Turn(before.copy(), dice)
    turn.unveil(orders)
    for impulse in range(IMPULSES + 1):
        turn.play(impulse)
        if turn.position.outcome:
            break
    turn.end()
    return turn.position, turn.events


def march_unopposed(before: Position, side: Side, orders: Mapping[str, Order]) -> tuple[Position, Events]:
    """One side's movement for a turn, with the enemy off the board."""
    turn = _Turn(before.copy(), KeyedDice(b""))
    turn.position.companies[enemy_of(side)].platoons = {}
    turn.unveil({side: orders})
    for impulse in range(1, IMPULSES + 1):
        turn.movement.leave_map(impulse)
        turn.events.moves.append(turn.movement.move(impulse))
        victory.claim_ground(turn.position)  # a plan may wait for the flag
    for platoon in turn.position.companies[side].platoons.values():
        platoon.consolidating = platoon.consolidating and len(groups(platoon.tanks)) > 1
    return turn.position, turn.events


def rehearse(position: Position, side: Side, orders: Mapping[str, Order]) -> Events:
    """One side's movement for a turn, round an enemy that stands still and holds its fire. It changes the position.

    A tank that leaves the map moves to NOWHERE.
    """
    turn = _Turn(position, KeyedDice(b""))
    turn.unveil({side: orders})
    turn.movement.halted.update(name for name in turn.conduct if name[0] != side)
    for impulse in range(1, IMPULSES + 1):
        leavers = [(tank, NOWHERE) for tank, _ in turn.movement.leave_map(impulse)]
        turn.events.moves.append(leavers + turn.movement.move(impulse))
    return turn.events


class _Turn:
    def __init__(self, position: Position, dice: Dice) -> None:
        self.position = position
        self.events = Events(position.turn)
        self.conduct: dict[PlatoonName, Conduct] = {}
        self.movement = Movement(position, self.conduct)
        self.gunnery = Gunnery(position, self.conduct, dice)
        self.lookouts = [Lookout(position, side) for side in SIDES if position.rules.fog]
        self.fought = True
        self.split_by_losses: set[PlatoonName] = set()

    def unveil(self, orders: Mapping[Side, Mapping[str, Order]]) -> None:
        previous = {}
        for side in SIDES:
            for letter, platoon in sorted(self.position.companies[side].platoons.items()):
                previous[side, letter] = platoon.order
                fresh = letter in orders.get(side, {}) and not platoon.consolidating
                if fresh:
                    platoon.order = orders[side][letter]
                speed = speed_in_force(self.position, platoon, platoon.order)
                self.conduct[side, letter] = Conduct(
                    side, letter, platoon.order, speed, fresh, platoon.consolidating, track=[]
                )
        self.events.conduct = list(self.conduct.values())
        self.movement.begin(previous)

    def play(self, impulse: int) -> None:
        position = self.position
        if impulse:
            for tank, spot in self.movement.leave_map(impulse):
                self.events.feats.append(Feat("exited", tank, spot))
                self._gone(tank, spot)
            self.events.moves.append(self.movement.move(impulse))
            for lookout in self.lookouts:
                lookout.look()
        self.events.feats += victory.claim_ground(position)
        position.outcome = victory.decide(position)
        # With no move and no fight since the last check for combat, another would find nothing.
        if not position.outcome and (self.fought or self.events.moves[-1]):
            self.fought = self._fight(impulse)
            position.outcome = victory.decide(position) if self.fought else None

    def _fight(self, impulse: int) -> bool:
        position = self.position
        fights = self.gunnery.check(impulse)
        self.events.fights += fights
        for roll in (roll for fight in fights for roll in fight.rolls):
            conduct = self.conduct[roll.tank.side, roll.tank.letter]
            if halts(conduct.combat, conduct.speed):
                self.movement.halted.add((conduct.side, conduct.letter))
        for tank in (fight.destroyed for fight in fights if fight.destroyed):
            self._gone(tank, position.hex_of(tank))
            tanks = position.platoon(tank).tanks
            parts = len(groups(tanks))
            position.remove(tank)
            if len(groups(tanks)) > parts:
                self.split_by_losses.add((tank.side, tank.letter))
        return bool(fights)

    def _gone(self, tank: Tank, spot: Hex) -> None:
        if tank == self.position.carrier:
            self.events.feats.append(Feat("dropped_flag", tank, spot))
            self.position.carrier = None
        for lookout in self.lookouts:
            lookout.saw_go(tank)

    def end(self) -> None:
        position = self.position
        for side in SIDES:
            for letter, platoon in position.companies[side].platoons.items():
                # Rule 6.1. A gap left by tanks that drove off the map does not count.
                to_blame = platoon.consolidating or (side, letter) in self.split_by_losses
                platoon.consolidating = to_blame and len(groups(platoon.tanks)) > 1
        if not position.outcome:
            self.events.feats += victory.score_holds(position)
            position.outcome = victory.decide(position)
        if not position.outcome and position.turn == position.turn_limit:
            position.outcome = victory.decide_at_limit(position)
        victory.note_quiet(position, self.events)
        if not position.outcome and position.quiet == victory.QUIET_TURNS:
            position.outcome = victory.decide_stalemate(position)
        if self.lookouts:
            self.events.glimpses = {lookout.side: lookout.glimpses for lookout in self.lookouts}
        if not position.outcome:
            position.turn += 1
            self.events.feats += reinforce(position)
