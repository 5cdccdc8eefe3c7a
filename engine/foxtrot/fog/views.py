"""Rules 9.2 to 9.6: a position and a turn, cut down to what one side, or the public, may know.

Everything that a reader is shown under fog is made from these. So that nothing can be read from its order,
whatever is said of an enemy is sorted by hex, and never by name.
"""

from msgspec import UNSET, structs

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events, Feat, Fight, Tally
from engine.foxtrot.formations import middles
from engine.foxtrot.hexes import NOWHERE, Hex
from engine.foxtrot.state import CONTACT, Company, Hidden, Knowledge, Order, Platoon, Position, Tank


def _nameless(side: Side) -> Tank:
    return Tank(side, CONTACT, 0)


def position_seen(position: Position, reader: Side | None) -> Position:
    if not position.rules.fog:
        return position
    contacts = (position.companies[reader].knows or Knowledge()).contacts if reader else ()
    companies = {
        side: company if side == reader else _hidden(company, contacts)
        for side, company in position.companies.items()
    }
    carrier = position.carrier
    if carrier and carrier.side != reader:
        carrier = _nameless(carrier.side)
    return structs.replace(position, companies=companies, carrier=carrier)


def _hidden(company: Company, contacts: tuple[Hex, ...]) -> Company:
    flags = sorted(middles(each.tanks.values())[0] for each in company.platoons.values() if each.has_flag)
    return Company(
        {CONTACT: Platoon(dict(enumerate(contacts, 1)))} if contacts else {},
        company.score,
        company.exited,
        hidden=Hidden(company.strength - len(contacts), tuple(flags)),
    )


def without_orders(position: Position) -> Position:
    """Rule 9.6: the whole board, as spectators get it late."""
    bare = position.copy()
    for company in bare.companies.values():
        company.knows = UNSET
        company.platoons = {
            letter: Platoon(each.tanks, Order(formation=each.order.formation), has_flag=each.has_flag)
            for letter, each in company.platoons.items()
        }
    return bare


def events_seen(after: Position, events: Events, reader: Side | None) -> Events:
    if not after.rules.fog:
        return events
    tallies = {side: Tally(events.losses(side), _points(after, events, side)) for side in SIDES}
    if reader is None:
        return Events(events.turn, feats=_feats(events, None, set()), tallies=tallies)
    glimpses = events.glimpses[reader] if events.glimpses else []
    fights = sorted(
        (_fight(fight, reader) for fight in events.fights),
        key=lambda fight: (fight.impulse, fight.rolls_of(reader)[0].tank),
    )
    return Events(
        events.turn,
        [conduct for conduct in events.conduct if conduct.side == reader],
        fights,
        _feats(events, reader, {spot for _, spot in glimpses[-1]} if glimpses else set()),
        [[(tank, spot) for tank, spot in moves if tank.side == reader] for moves in events.moves],
        {reader: glimpses},
        tallies,
    )


def _points(after: Position, events: Events, side: Side) -> int:
    scored = {feat.at for feat in events.feats if feat.kind == "scored" and feat.tank.side == side}
    return sum(hold.points for hold in after.definition.holds if hold.at in scored and side in hold.sides)


def _fight(fight: Fight, reader: Side) -> Fight:
    enemy = enemy_of(reader)
    lead, *joiners = (structs.replace(roll, tank=_nameless(enemy)) for roll in fight.rolls_of(enemy))
    rolls = {reader: fight.rolls_of(reader), enemy: [lead, *sorted(joiners, key=lambda roll: roll.at)]}
    destroyed = _nameless(enemy) if fight.destroyed and fight.destroyed.side == enemy else fight.destroyed
    return Fight(fight.impulse, tuple(roll for side in SIDES for roll in rolls[side]), destroyed)


def _feats(events: Events, reader: Side | None, contacts: set[Hex]) -> list[Feat]:
    """Where a flag is is public, and so is how many tanks come and go. Which objective scored must be seen."""
    of_flags, others = [], []
    for feat in events.feats:
        own = feat.tank.side == reader
        nameless = feat if own else Feat(feat.kind, _nameless(feat.tank.side), feat.at)
        if feat.kind in ("took_flag", "dropped_flag", "reached_post"):
            of_flags.append(nameless)
        elif own or (feat.kind == "scored" and feat.at in contacts):
            others.append(nameless)
        elif feat.kind != "scored":
            others.append(structs.replace(nameless, at=NOWHERE))
    return [*of_flags, *sorted(others, key=lambda feat: (feat.kind, feat.tank.side))]
