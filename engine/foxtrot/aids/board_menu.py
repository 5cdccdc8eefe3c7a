"""Foxtrot orders by pointing: a platoon, and then a hex."""

from functools import lru_cache, partial
from typing import get_args

from engine.aids import Menu, Pick, Shade
from engine.foxtrot.aids.menus import end_of_plan
from engine.foxtrot.combat import modifier
from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import Hex, label
from engine.foxtrot.masks import Mask, mask_of, members, only, ripples
from engine.foxtrot.parser.setup import placements_in, read_setup
from engine.foxtrot.ready_made import READY_MADE
from engine.foxtrot.state import COMBAT_NAMES, FACINGS, Formation, Order, Speed, View
from engine.foxtrot.targets import objectives, place_name
from engine.foxtrot.wording import SHORT_COMBAT, capitalised
from engine.protocol import Draft
from engine.text import counted

_FORMATIONS: tuple[Formation, ...] = get_args(Formation)
_USUAL_SIZE = 6


def menu(view: View, draft: Draft) -> Menu:
    return _Turn(view, draft).platoons() if view.position.turn else _SetUp(view, draft).platoons()


class _Turn:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.position = view, draft, view.position

    def _hexes(self, letter: str) -> tuple[str, ...]:
        return tuple(map(label, self.view.platoons[letter].tanks.values()))

    def _order(self, letter: str) -> Order:
        return drafted_in(self.draft).get(letter, Drafted()).order or self.view.platoons[letter].order

    def platoons(self) -> Menu:
        picks = [
            Pick(letter, letter, partial(self.platoon, letter), letter, at=self._hexes(letter))
            for letter in self.view.free
        ]
        return Menu("Touch a platoon." if picks else "No platoon can take an order.", {"Platoon": picks})

    def platoon(self, letter: str) -> Menu:
        order, here = self._order(letter), middles(self.view.platoons[letter].tanks.values())[0]

        def says(text: str, token: str, words: str, chosen: bool = False) -> Pick:
            return Pick(text, token, f"{letter}: {words}", chosen=chosen)

        goals = [
            says(capitalised(place_name(self.position, name)), f"o{index}", name)
            for index, name in enumerate(objectives(self.position, self.view.own))
        ]
        goals.append(says("Hold", "hold", "hold"))
        if onward := end_of_plan(self.view, self.draft, letter):
            goals.append(Pick("Add a waypoint", "w", partial(self.waypoint, letter, onward)))
        groups = {
            "Hexes": self._targets(f"{letter}:", here, order.speed),
            "Go to": goals,
            "Speed": [says(each.title(), each, each, each == order.speed) for each in get_args(Speed)],
            "Formation": [says(each.title(), each, each, each == order.formation) for each in _FORMATIONS],
            "On contact, and aim": [
                says(
                    f"{SHORT_COMBAT[each].capitalize()} {modifier(each, order.speed):+d}",
                    each,
                    name.lower(),
                    each == order.combat,
                )
                for each, name in COMBAT_NAMES.items()
            ],
            "Facing": [says(way.title(), way, f"facing {way}", way == order.facing) for way in FACINGS],
        }
        prompt = f"**{letter}**: touch a hex. Those in reach are lit."
        return Menu(prompt, groups, held=self._hexes(letter), stays=True)

    def waypoint(self, letter: str, start: Hex) -> Menu:
        targets = self._targets(f"{letter}: then", start, self._order(letter).speed)
        prompt = f"Touch where **{letter}** goes after {label(start)}. The enemy sees one leg at a time."
        return Menu(prompt, {"Hexes": targets}, held=(label(start),))

    def _targets(self, opening: str, start: Hex, speed: Speed) -> list[Pick]:
        """Its own side's tanks are left out, since touching one picks that platoon up."""
        board, rules = self.position.board, self.position.rules
        friends = mask_of(self.position.spots(self.view.own))
        flag = self.position.definition.flag
        picks = []
        for steps, ring in enumerate(ripples(only(start), board.open, board.open)):
            shade: Shade = "far" if steps <= rules.strategic else ""
            if steps <= rules.hexes_a_turn(speed):
                shade = "near"
            for spot in members(ring & ~friends):
                # A flag can move, so it is followed by name.
                target = flag.name if flag and spot == self.position.flag else label(spot)
                picks.append(_on_hex(spot, f"{opening} {target}", shade))
        return picks


@lru_cache(maxsize=2048)  # every touch lists the whole board, twice
def _on_hex(spot: Hex, order: str, shade: Shade) -> Pick:
    return Pick(f"Hex {label(spot)}", label(spot), order, at=(label(spot),), shade=shade)


class _SetUp:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.placed = view, draft, placements_in(draft)

    def _left(self, letter: str) -> int:
        others = sum(len(each.spots) for other, each in self.placed.items() if other != letter)
        return self.view.force.tanks - others

    def _hexes(self, letter: str) -> tuple[str, ...]:
        return tuple(map(label, self.placed[letter].spots)) if letter in self.placed else ()

    def platoons(self) -> Menu:
        if not self.view.force.tanks:
            return Menu("You have no tanks to set up.", {})
        picks = [
            Pick(letter, letter, partial(self.platoon, letter), at=self._hexes(letter))
            for letter in self.view.force.letters
            if self._left(letter) > 0
        ]
        prompt = "Take a ready-made deployment, or place each platoon."
        if self.placed:
            prompt = f"Tanks left to place: {max(self._left(''), 0)}. Touch a platoon to move it."
        ready_made = [Pick(name.title(), name, name) for name in READY_MADE]
        return Menu(prompt, {"Ready-made": ready_made, "Platoon": picks})

    def platoon(self, letter: str) -> Menu:
        if placed := self.placed.get(letter):
            return self.placing(letter, len(placed.spots), placed.formation)
        last = len(self.placed) == len(self.view.force.letters) - 1
        return self.placing(
            letter, self._left(letter) if last else min(_USUAL_SIZE, self._left(letter)), "line"
        )

    def placing(self, letter: str, size: int, formation: Formation) -> Menu:
        taken: Mask = mask_of(
            spot for other, each in self.placed.items() if other != letter for spot in each.spots
        )
        orders = {
            spot: f"{letter}: {size} at {label(spot)} in {formation}"
            for spot in sorted(members(self.view.force.area(self.view.position.board) & ~taken))
        }
        groups = {
            "Hexes": [
                _on_hex(spot, order, "near")
                for spot, order in orders.items()
                if not read_setup(self.view, self.draft, order).any_refused
            ],
            "Tanks": [
                Pick(
                    counted(n, "tank"), f"n{n}", partial(self.placing, letter, n, formation), chosen=n == size
                )
                for n in range(1, self._left(letter) + 1)
            ],
            "Formation": [
                Pick(each.title(), each, partial(self.placing, letter, size, each), chosen=each == formation)
                for each in _FORMATIONS
            ],
            "Or": [Pick("Take it off the board", "x", f"remove {letter}")] if letter in self.placed else [],
        }
        prompt = f"Touch a lit hex for **{letter}**: {counted(size, 'tank')} in {formation}."
        if not groups["Hexes"]:
            prompt = f"There is no room for {counted(size, 'tank')} in {formation}. Change one or the other."
        return Menu(prompt, groups, held=self._hexes(letter))
