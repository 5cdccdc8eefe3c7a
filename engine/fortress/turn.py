"""Rule 4: carrying out one submission."""

from collections.abc import Mapping

from msgspec import structs

from engine.dice import Dice
from engine.fortress import ending
from engine.fortress.combat import Battle
from engine.fortress.components import CARDS, SPACES, Code
from engine.fortress.deck import Dealer
from engine.fortress.drafts import plan_for
from engine.fortress.events import AnyEvent, Captured, CardGained, Events, Moved, Struck
from engine.fortress.follow_up import follow_up
from engine.fortress.geography import distances
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import follows_the_strike
from engine.fortress.plan.plan import Plan
from engine.fortress.state import (
    SIDES,
    Options,
    Position,
    Secrets,
    Side,
    State,
    Unit,
    View,
    full_reserve,
    may_enter,
)
from engine.fortress.supply import supplied_spaces
from engine.protocol import Draft

_STRIKES = {1: 2, 2: 1, 3: 0, 4: 0, 5: -1, 6: -2}


def new_game(options: Options, shuffles: Dice) -> State:
    position = Position(options, reserve=full_reserve(), hand_sizes=dict.fromkeys(SIDES, 0))
    state = State(position, {side: Secrets() for side in SIDES}, deck=[], discards=list(CARDS))
    Dealer(state, shuffles).reshuffle()
    return state


def view_of(state: State, side: Side | None) -> View:
    return View(state.position, side, state.secrets[side] if side else Secrets())


def resolve(before: State, drafts: Mapping[str, Draft], dice: Dice, shuffles: Dice) -> tuple[State, Events]:
    plans = {side: plan_for(view_of(before, side), drafts.get(side, ())) for side in SIDES}
    plan, rest = plans[before.position.side], None
    if plan.strike and before.position.options.strike_first:
        draft = drafts[plan.side]
        rest = tuple(line for line in draft if follows_the_strike(order_in(line)))
        plan = plan_for(view_of(before, plan.side), tuple(line for line in draft if line not in rest))
    secrets = {side: Secrets(before.secrets[side].hand, plans[side].standing) for side in SIDES}
    state = State(plan.position, secrets, list(before.deck), list(before.discards), before.shuffles)
    step = _Step(state, plan, dice, Dealer(state, shuffles))
    earlier = state.position.log if plan.second_only or before.position.struck else []
    step.play(rest)
    state.position.log = [*earlier, *step.events]
    return state, Events(plan.side, step.events)


class _Step:
    def __init__(self, state: State, plan: Plan, dice: Dice, dealer: Dealer) -> None:
        self.state, self.plan, self.dice, self.dealer = state, plan, dice, dealer
        self.position, self.side = state.position, plan.side
        self.events: list[AnyEvent] = list(plan.events)

    def play(self, after_the_strike: Draft | None) -> None:
        """With orders for after the strike, it stops there and hands them back (rule 11.4)."""
        if self.position.stage == "set-up":
            self._finish_set_up()
            return
        for card in set(self.state.secrets[self.side].hand) - set(self.plan.hand):
            self.dealer.discard(self.side, card)
        self.state.discards.sort()
        if self.plan.strike:
            self._strike()
        if after_the_strike is not None:
            self.position.struck = True
            self.state.secrets[self.side] = structs.replace(
                self.state.secrets[self.side], carried=after_the_strike
            )
            return
        battles = self.plan.battles()
        self._first_movement()
        if battles and self.side == "rebel":
            self._leave_zones()
        for (code, hunt), attackers in battles.items():
            self._fight(code, hunt, attackers)
        if battles:
            self.position.stage = "second"
            if self.side == "government":
                self.position.release_zones()
            carried = follow_up(view_of(self.state, self.side), self.plan)
            self.state.secrets[self.side] = structs.replace(self.state.secrets[self.side], carried=carried)
        else:
            for event in ending.finish_turn(self.plan):
                self.events.append(event)
                if isinstance(event, Captured) and SPACES[event.at].city:
                    self._gain(CardGained(self.side, "city", event.at))
            ending.pass_the_turn(self.position)

    def _finish_set_up(self) -> None:
        if self.side == "government":
            self.position.side = "rebel"
        else:
            self._gain(CardGained("rebel", "set-up"))
            self.position.stage, self.position.turn = "orders", 1

    def _gain(self, gain: CardGained) -> None:
        self.events.append(structs.replace(gain, drawn=self.dealer.draw(gain.side)))

    def _strike(self) -> None:
        die = self.dice.roll(6, "rebel")
        lost = sum(self.dealer.lose_one("rebel") for _ in range(-_STRIKES[die]))
        self.events.append(Struck("rebel", die, lost))
        for _ in range(_STRIKES[die]):
            self._gain(CardGained("rebel", "strike"))

    def _first_movement(self) -> None:
        for unit in self.plan.units:
            duty = self.plan.duty(unit)
            if duty.first:
                self.events.append(Moved(self.side, unit.kind, unit.at, duty.first, "first", unit.covert))
                unit.at, unit.spent = duty.first, "landed" if duty.landed else ""

    def _leave_zones(self) -> None:
        """Rule 6.7: a zone just left is the government's again, so going back into it takes a declaration."""
        self.position.release_zones()
        for unit in self.plan.units:
            if (
                (second := self.plan.duty(unit).second)
                and SPACES[second].zone
                and not self.plan.friendly(second)
            ):
                self.plan.declare(second)

    def _fight(self, code: Code, hunt: bool, attackers: list[Unit]) -> None:
        position, space = self.position, SPACES[code]
        defenders = [unit for unit in position.units_of(self.plan.enemy, code) if unit.covert == hunt]
        standing = {side: self.state.secrets[side].standing.at(code) for side in SIDES}
        policy = standing["government"].firepower
        in_defence = policy == "always" or (policy == "cities" and space.city)
        firepower = code in self.plan.firepower if self.side == "government" else in_defence
        hit_first = {side: standing[side].hit_first for side in SIDES}
        battle = Battle(
            space.terrain, attackers, defenders, firepower, hit_first, self._retreat, options=position.options
        )
        battle.fight(self.dice)
        for unit in battle.destroyed:
            position.destroy(unit)
        for unit in battle.disengaged:
            unit.spent = unit.spent or ("withdrawing" if unit.at == code and not hunt else "disengaged")
        self.events.append(battle.as_event(code, hunt))
        if battle.firepower:
            self._gain(CardGained("rebel", "firepower", code))
        for die in battle.card_rolls(position.options.top_face_only):
            self._gain(CardGained("rebel", "roll", code, die))

    def _retreat(self, unit: Unit) -> Code | None:
        """Rule 7.3, with the choice made by the defender's standing orders."""
        position = self.position
        toward = self.state.secrets[unit.side].standing.at(unit.at).retreat_toward
        supplied = supplied_spaces(position, unit.side, unit.kind)

        def appeal(code: Code) -> tuple[int, bool, bool, int]:
            away = min((distances(code)[goal] for goal in toward), default=0)
            return -away, code in supplied, SPACES[code].city, len(position.units_of(unit.side, code))

        choices = [
            code
            for code in SPACES[unit.at].borders
            if position.holder(code) == unit.side and code not in position.declared
            if position.room(unit.side, code) > 0 and may_enter(unit.kind, code)
        ]
        if not choices:
            return None
        unit.at = max(choices, key=appeal)
        return unit.at
