"""Playing a card, a piece at a time."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.aids import Menu, Pick
from engine.fortress.aids.offers import Offers
from engine.fortress.components import CARDS, KINDS, TERRITORIES, Code
from engine.fortress.geography import territories_in
from engine.fortress.orders import Force, Move, Play
from engine.fortress.parser.lines import order_in
from engine.fortress.wording import card_text, name, shortfall, units


def cards(offers: Offers) -> Iterator[Pick]:
    playable = 0
    for number in offers.plan.hand:
        card, line = CARDS[number], offers.line(Play(number))
        playable += bool(line)
        if line or card.airlift:
            about = card_text(card, offers.plan.side)
            yield Pick(card.title, str(number), partial(_play, offers, Play(number)), about=about)
    if playable > 1:
        yield Pick("Play them all", "all", "play all", about="I choose the places.")


def _singly(forces: tuple[Force, ...]) -> tuple[Force, ...]:
    return tuple(replace(force, count=1) for force in forces for _ in range(force.count or 1))


def _play(offers: Offers, order: Play) -> Menu:
    card, line = CARDS[order.card], offers.line(order)
    usual = order_in(plain) if (plain := offers.line(Play(order.card))) else order
    assert isinstance(usual, Play)
    pieces = _singly(usual.place)
    finish = [Pick("Choose for Me", "ok", line)] if line else []
    if order.place or order.destroy or order.lifts:
        rest = replace(
            order,
            place=order.place + pieces[len(order.place) :],
            destroy=order.destroy + _singly(usual.destroy)[len(order.destroy) :],
        )
        finish = [Pick("Play It So", "ok", line)]
        if rest != order:
            finish += offers.legal([("Choose for Me", "rest", rest)])
    groups = {"Finish": finish, "Destroy": list(_victims(offers, order)), "Lift": list(_lifts(offers, order))}
    for piece in pieces[len(order.place) :][:1]:
        assert piece.kind
        places = [
            pick
            for code in territories_in(card.where)
            for pick in _step(offers, code, replace(order, place=(*order.place, replace(piece, at=code))))
        ]
        groups |= offers.places.grouped(f"Place {units(1, piece.kind)}", places)
    prompt = f"**{card.title}.** {card_text(card, offers.plan.side)}"
    if short := shortfall(card, len(pieces)):
        prompt += f" It places {short}."
    if order != Play(order.card):
        prompt += f"\nSo far: {line}"
    return Menu(prompt, groups)


def _step(offers: Offers, code: Code, longer: Play) -> list[Pick]:
    if not offers.line(longer):
        return []
    return [Pick(name(code), code, partial(_play, offers, longer), about=offers.places.about(code))]


def _victims(offers: Offers, order: Play) -> Iterator[Pick]:
    card, plan = CARDS[order.card], offers.plan
    if not card.destroy or order.place:
        return
    foes = [unit for unit in plan.position.open_units(plan.enemy) if unit.at in territories_in(card.where)]
    for at, kind in dict.fromkeys((unit.at, unit.kind) for unit in foes):
        for pick in _step(offers, at, replace(order, destroy=(*order.destroy, Force(1, kind, at)))):
            yield replace(
                pick, label=f"Destroy {units(1, kind)} in {name(at)}", token=f"x{at}{KINDS.index(kind)}"
            )


def _lifts(offers: Offers, order: Play) -> Iterator[Pick]:
    if sum(lift.forces[0].count or 1 for lift in order.lifts) >= CARDS[order.card].airlift:
        return

    def landings(force: Force) -> Iterator[Pick]:
        for code in filter(offers.plan.friendly, TERRITORIES):
            yield from _step(offers, code, replace(order, lifts=(*order.lifts, Move((force,), code))))

    for (at, kind, covert), count in Counter((u.at, u.kind, u.covert) for u in offers.plan.units).items():
        for n in range(1, count + 1):
            label, token = (
                f"{units(n, kind, covert)} from {name(at)}",
                f"{at}{KINDS.index(kind)}{int(covert)}{n}",
            )
            force = Force(n, kind, at, covert)
            yield from offers.among_places(label, token, "Lift them to where?", partial(landings, force))
