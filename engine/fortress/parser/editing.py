"""Carrying out a request on a draft: adding an order, or changing the lines that are there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from engine.fortress.components import SPACES, UNITS
from engine.fortress.deployments import READY_MADE, ready_made
from engine.fortress.drafts import add, added, meaning_of, plan_for, playable, spoils
from engine.fortress.orders import (
    Attack,
    Cancel,
    Firepower,
    Force,
    Free,
    Keep,
    Mode,
    Move,
    Order,
    Pass,
    Place,
    Play,
    PlayAll,
    ReadyMade,
    Remove,
    Request,
    Stay,
    Trimmed,
)
from engine.fortress.parser.forces import size_of, without
from engine.fortress.parser.lines import order_in
from engine.fortress.parser.pieces import goal_of, pieces_in
from engine.fortress.plan.drafting import STANDING, Conflict, work_out
from engine.fortress.plan.effects import explained
from engine.fortress.plan.plan import Illegal, Plan, matches, too_few
from engine.fortress.state import Unit, View
from engine.fortress.wording import canonical, forces_of, name
from engine.protocol import Draft
from engine.text import counted, listed


@dataclass
class Editor:
    view: View
    draft: Draft
    older: frozenset[str]  # the lines that were saved before this message
    removed: tuple[int, ...] = ()  # lines keep their numbers for the whole message
    kept_cards: tuple[int, ...] = ()  # those that this message has said not to play
    last: Order | None = None
    known_plan: Plan | None = None  # so that a long message is not worked out afresh at each line

    @property
    def plan(self) -> Plan:
        self.known_plan = self.known_plan or plan_for(self.view, self.draft)
        return self.known_plan

    @property
    def numbered(self) -> dict[int, str]:
        return dict(zip((n for n in count(1) if n not in self.removed), self.draft, strict=False))

    def copy(self) -> "Editor":
        return replace(self, known_plan=None)

    def carry_out(self, request: Request) -> list[str]:
        """What was done, a line for each thing. Raises Illegal."""
        match request:
            case Remove():
                return self._remove(request)
            case Cancel():
                return self._cancel(request)
            case Pass():
                return self._pass()
            case PlayAll():
                return self._play_all(request)
            case ReadyMade():
                return self._deploy(request.name)
            case Stay():
                return self._stay(request.forces)
            case Free():
                return self._free(request)
            case Trimmed():
                whole = added(self.view, self.draft, request.order)[2]
                assert isinstance(whole, Move | Attack)
                if not (forces := without(whole.forces, request.left_out)):
                    raise Illegal("That leaves no unit to order")
                return self._add(replace(whole, forces=forces))
        return self._add(request)

    def _add(self, order: Order) -> list[str]:
        before, plan, self.known_plan = self.draft, self.known_plan, None
        self.draft, self.known_plan, complete = added(self.view, self.draft, order, plan)
        if not isinstance(complete, (Firepower, Keep)) and not (
            isinstance(complete, Move) and complete.later and isinstance(self.last, Attack)
        ):
            self.last = complete
        knock_on = self._knock_on(before) if isinstance(complete, Mode) else []
        return ["\n".join([explained(self.known_plan, complete), *knock_on])]

    def _told(self, draft: Draft, after: int = 0) -> list[str]:
        plan, orders = meaning_of(self.view, draft)
        return [explained(plan, order) for number, order in orders.items() if number > after]

    def _knock_on(self, before: Draft) -> list[str]:
        """Modes change before anything moves, so a late change can alter what earlier lines do."""
        lines = enumerate(zip(self._told(before), self._told(self.draft), strict=False), 1)
        return [f"⚠️ That changes line {number}: {now}" for number, (was, now) in lines if was != now]

    def _become(self, lines: Sequence[str], numbers: Sequence[int] = ()) -> None:
        try:
            self.known_plan = work_out(self.view, [order_in(line) for line in lines])[0]
        except Conflict as conflict:
            raise spoils(
                conflict, numbers[conflict.index] if numbers else self.draft.index(lines[conflict.index]) + 1
            ) from None
        self.draft = tuple(lines)

    def _remove(self, request: Remove) -> list[str]:
        numbered = self.numbered
        if wrong := [number for number in request.lines if number not in numbered]:
            raise Illegal(f"There is no line {wrong[0]}: you have {counted(len(self.draft), 'line')} saved")
        kept = {number: line for number, line in numbered.items() if number not in request.lines}
        try:
            self._become(list(kept.values()), list(kept))
        except Illegal as spoilt:  # one tap should take out these lines and all that hang on them
            sound = meaning_of(self.view, tuple(kept.values()))[1]
            hanging = [number for index, number in enumerate(kept, 1) if index not in sound]
            spoilt.suggestion = f"remove {', '.join(map(str, sorted({*request.lines, *hanging})))}"
            raise
        self.removed += request.lines
        return [f"Removed: {numbered[number]}" for number in sorted(set(request.lines))]

    def _take_out(self, lines: Sequence[str]) -> list[str]:
        doomed = tuple(number for number, line in self.numbered.items() if line in lines)
        return self._remove(Remove(doomed)) if doomed else []

    def _cancel(self, request: Cancel) -> list[str]:
        lines = [line for line in self.draft if _is_about(order_in(line), request)]
        told = self._take_out(lines)
        self.kept_cards += (request.card,) if request.card else ()
        for line in self.draft if request.kind is Firepower else ():
            order = order_in(line)
            if isinstance(order, Attack) and order.firepower and request.place in (None, order.target):
                calmer = canonical(replace(order, firepower=False))
                self._become([calmer if each == line else each for each in self.draft])
                told.append(calmer)
        places = [
            {piece.at, piece.goal}
            for piece in pieces_in(self.draft)
            if self.draft[piece.line - 1] in self.older
        ]
        if not told and request.place and any(request.place in each for each in places):
            raise Illegal("I can't tell what to take out. `remove` its line, and give it again")
        return told or ["That is not among your orders, so it will not happen."]

    def _pass(self) -> list[str]:
        """Before the battles it may only mean that there is nothing more, so saved orders are asked about."""
        older = [
            line for line in self.draft if line in self.older and not isinstance(order_in(line), STANDING)
        ]
        if older and self.plan.second_only:
            self._take_out(older)
            return [f"No second moves. I took out the {counted(len(older), 'drafted line')}."]
        if older and len(older) == len(self.draft) - sum(
            isinstance(order_in(line), STANDING) for line in self.draft
        ):
            raise Illegal(
                f"You have {counted(len(older), 'line')} saved. To pass without them, send `clear` first",
                suggestion="clear",
            )
        return ["Nothing more to order."]

    def _play_all(self, request: PlayAll) -> list[str]:
        view, draft = self.view, self.draft
        before = len(draft)
        for card in plan_for(view, draft).hand:
            if card not in (*request.but, *self.kept_cards):
                draft = playable(view, draft, card) or draft
        if len(draft) == before:
            for card in plan_for(view, draft).hand[:1]:
                add(view, draft, Play(card))  # to have it say why not
            raise Illegal("You have no card left to play", "5.6")
        self._become(draft)
        return self._told(draft, before)

    def _deploy(self, name: str) -> list[str]:
        view, draft = self.view, self.draft
        offered = READY_MADE[view.own]
        if view.position.stage != "set-up" or not view.acting:
            raise Illegal("Ready-made deployments are for your own set-up", "3.3")
        if name not in offered:
            raise Illegal(
                f"That is one of the other side's deployments. Yours are {listed(list(offered))}",
                suggestion=next(iter(offered)),
            )
        draft = tuple(line for line in draft if not isinstance(order_in(line), Place))
        for order in ready_made(view.position, name):
            draft = add(view, draft, order)
        self._become(draft)
        return [f"The **{name}** deployment: {offered[name]}."]

    def _stay(self, forces: Sequence[Force]) -> list[str]:
        told: list[str] = []
        kept: list[Unit] = []  # attackers that are not to advance
        for force in forces:
            plan = self.plan
            here = [unit for unit in plan.units if force.at in (None, unit.at, plan.after_first(unit))]
            units = [unit for unit in here if matches(force, unit)]
            if len(units) < (force.count or 1):
                raise too_few(force, here)
            idle = [
                unit for unit in units if plan.after_second(unit) == unit.at and not plan.duty(unit).target
            ]
            if force.count and not force.at and 0 < len(idle) < len(units):
                raise Illegal("More than one place has such a unit. Where is the one that stays?")
            if not (wanted := max(0, (force.count or len(units)) - len(idle))):
                continue
            attackers = [
                unit
                for unit in units
                if plan.duty(unit).target and not (plan.duty(unit).second or plan.duty(unit).stays)
            ]
            attackers = [unit for unit in attackers if unit not in kept]
            attackers = sorted(attackers, key=lambda unit: UNITS[unit.kind].worth)[:wanted]
            kept += attackers
            if wanted > len(attackers):
                released = self._release(
                    replace(force, count=wanted - len(attackers)), self.draft, moves_only=True
                )
                if not (released or attackers) and any(
                    plan.duty(unit).target and not plan.duty(unit).stays for unit in units
                ):
                    raise Illegal(
                        "Those units are attacking. `remove` that line, and give it again without them"
                    )
                told += released
        if kept:
            told += self._add(
                Keep(forces_of((unit.kind, self.plan.after_first(unit), False) for unit in kept))
            )
        places = listed([name(force.at) for force in forces if force.at])
        return told or [f"Units in {places} stay where they are." if places else "All else stays as it is."]

    def _free(self, request: Free) -> list[str]:
        def older() -> list[str]:
            return [line for line in self.draft if line in self.older or request.replacing]

        def same_goal() -> list[str]:
            return [line for line in older() if goal_of(order_in(line)) == request.goal]

        told = self._take_out(same_goal()) if request.only else []
        for force in request.forces:
            plan = self.plan
            units = [unit for unit in plan.units if matches(force, unit) and force.at in (None, unit.at)]
            idle = [
                unit for unit in units if plan.after_second(unit) == unit.at and not plan.duty(unit).target
            ]
            if request.replacing and force.at is None and force.kind:
                # "The hovertank goes to Houston instead" means the one with an order, if only one has.
                busy = {
                    unit.at for unit in units if unit not in idle and request.goal in SPACES[unit.at].borders
                }
                if len(busy) == 1:
                    told += self._release(replace(force, at=busy.pop(), count=force.count or 1), older())
                    continue
            going = [line for line in same_goal() if _takes(line, force)]
            if going and (force.at is None or len(idle) < (force.count or len(units))):
                # The same move, said again with other units, replaces the drafted one.
                told += self._release(Force(at=force.at), going)
            elif force.at or (force.kind and not idle):
                wanted = (force.count or len(units)) - (
                    0 if request.replacing and not force.count else len(idle)
                )
                told += self._release(replace(force, count=wanted), older()) if wanted > 0 else []
        return told

    def _release(self, force: Force, among: Sequence[str], moves_only: bool = False) -> list[str]:
        """Take up to `force.count` units out of some lines, the last lines first."""
        told, lines, wanted = [], list(self.draft), force.count
        for index, line in reversed(list(enumerate(self.draft))):
            order = order_in(line)
            if (
                line not in among
                or wanted == 0
                or not isinstance(order, Move if moves_only else Move | Attack)
            ):
                continue
            assert isinstance(order, Move | Attack)
            left = without(order.forces, [replace(force, count=wanted)])
            if taken := size_of(order.forces) - size_of(left):
                wanted = wanted and wanted - taken
                lines[index] = canonical(replace(order, forces=left)) if left else ""
                told.append(f"Line {index + 1} is now: {lines[index]}" if left else f"Removed: {line}")
                self.older |= {lines[index]} if line in self.older else set()
        emptied = [line for line, now in zip(self.draft, lines, strict=True) if not now]
        self.draft = tuple(now or line for line, now in zip(self.draft, lines, strict=True))
        self._take_out(emptied)
        self._become(self.draft)
        return told[::-1]


def _is_about(order: Order, request: Cancel) -> bool:
    if isinstance(order, STANDING):
        return False
    if request.card:
        return isinstance(order, Play) and order.card == request.card
    # What hangs on an attack goes with it.
    kinds = (Attack, Firepower, Move) if request.kind is Attack and request.place else request.kind or object
    places = [goal_of(order)] if goal_of(order) else [force.at for force in getattr(order, "forces", ())]
    return isinstance(order, kinds) and request.place in (None, *places)


def _takes(line: str, force: Force) -> bool:
    """Whether a drafted move or attack uses any of these units."""
    order = order_in(line)
    return isinstance(order, Move | Attack) and without(order.forces, [force]) != order.forces
