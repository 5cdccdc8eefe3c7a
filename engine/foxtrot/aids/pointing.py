"""Foxtrot on a board that can be touched, as the host sees it."""

from collections.abc import Sequence

from engine.aids import Menu, percent
from engine.dice import Dice
from engine.foxtrot.aids import board_menu
from engine.foxtrot.aids.forecast import journeys, outlook
from engine.foxtrot.aids.odds import Group, chances
from engine.foxtrot.board import SIDES, enemy_of
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Events
from engine.foxtrot.hexes import label
from engine.foxtrot.masks import Mask, has, members
from engine.foxtrot.players.guessing import imagined
from engine.foxtrot.scenario import painting
from engine.foxtrot.scenario.values import LETTERS
from engine.foxtrot.state import Platoon, Position, View
from engine.pointing import Overlay, Painting, Pointing, Stroke
from engine.protocol import Draft


class FoxtrotPointing(Pointing[Position, View, Events]):
    brushes = painting.BRUSHES

    def menu(self, view: View, draft: Draft) -> Menu:
        return board_menu.menu(view, draft)

    def prospects(self, view: View, draft: Draft) -> str:
        if not view.position.turn:
            return ""
        return "\n".join(filter(None, [outlook(view, draft), _duels(view, draft)]))

    def overlays(self, view: View) -> list[Overlay]:
        position, found = view.position, {}
        for side in SIDES:
            whose = "Your" if side == view.side else "Enemy" if view.side else side.title()
            found[f"{whose} fire"] = position.board.in_view(position.spots(side), position.rules.range)
            if position.rules.fog:
                found[f"{whose} sight"] = position.board.in_view(position.spots(side), position.rules.sight)
        return [_overlay(name, mask & position.board.open) for name, mask in found.items() if mask]

    def can_practise(self, view: View) -> bool:
        return view.position.turn > 0

    def practice(self, view: View, dice: Dice) -> Position:
        position, enemy = imagined(view, dice).copy(), enemy_of(view.own)
        company = position.companies[enemy]
        if view.position.fogged:  # its made-up platoons need letters that an order can name
            carrier = position.carrier and position.hex_of(position.carrier)
            company.platoons = _lettered(list(company.platoons.values()))
            tanks = (tank for side in SIDES for tank, spot in position.tanks(side) if spot == carrier)
            position.carrier = next(tanks, None)
        return position

    def painted(self, view: View, title: str, strokes: Sequence[Stroke]) -> Painting:
        return painting.painted(view.position, title, strokes)


def _lettered(platoons: list[Platoon]) -> dict[str, Platoon]:
    """Any that there is no letter for join the last."""
    for spare in platoons[len(LETTERS) :]:
        platoons[len(LETTERS) - 1].tanks |= spare.tanks
    return dict(zip(LETTERS, platoons, strict=False))


def _overlay(name: str, hexes: Mask) -> Overlay:
    return Overlay(name, tuple(map(label, members(hexes))))


def _duels(view: View, draft: Draft) -> str:
    """For each platoon that ends in range, one tank's fight with the enemy that covers most of it."""
    position, told = view.position, []
    enemies = position.companies[enemy_of(view.own)].platoons.values()
    fields = [(position.board.in_view(p.tanks.values(), position.rules.range), p.order) for p in enemies]
    for letter, journey in journeys(view, draft).items():
        covered = [sum(has(field, spot) for spot in journey.ends.values()) for field, _ in fields]
        if any(covered):
            ours = orders_in(draft).get(letter, view.platoons[letter].order)
            theirs = fields[covered.index(max(covered))][1]
            lost, won = chances([Group(1, ours.combat, ours.speed)], [Group(1, theirs.combat, theirs.speed)])
            told.append(f"**{letter}** kills {percent(float(won))} and is killed {percent(float(lost))}")
    return f"-# 🎲 Tank against tank, {'; '.join(told)}." if told else ""
