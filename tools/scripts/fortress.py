"""Tricks for Fortress America, government against rebels."""

from collections import Counter

from bot.games import CATALOG
from engine.fortress.components import CARDS, CITIES, CONVENTIONAL, SPACES, UNITS, ZONES
from engine.fortress.geography import distances, territories_in, walk
from engine.fortress.state import enemy_of
from tools.scripts.common import script

BLUE, SPECIAL = "blue infantry", "special operations"


class Sheet:
    """A turn's orders, typed one at a time. Like a person, it drops a line that the bot will not take."""

    def __init__(self, view):
        self.view, self.draft, self.lines = view, (), []
        self.board = view.position.copy()  # as the orders so far leave it
        self.idle = self.board.units_of(view.own)

    def __str__(self):
        return "\n".join(self.lines) or "pass"

    def say(self, line):
        rules = CATALOG["fortress"].rules
        reading = rules.read(self.view, self.draft, line)
        if len(reading.draft) <= len(self.draft) or any(answer.refused for answer in reading.answers):
            return False
        if rules.review(self.view, reading.draft).blocker:
            return False
        self.draft = reading.draft
        self.lines.append(line)
        return True

    def move(self, unit, code):
        if not self.say(f"move 1 {unit.kind} from {unit.at} to {code}"):
            return False
        unit.at = code
        self.idle.remove(unit)
        return True

    def reaches(self, unit, code):
        first, second = UNITS[unit.kind].moves
        return distances(unit.at)[code] <= (first + second if self.board.stage == "orders" else second)

    def friends(self, *codes):
        return sum(len(self.board.units_of(self.view.own, code)) for code in codes)

    def foes(self, *codes):
        return sum(len(self.board.open_units(enemy_of(self.view.own), code)) for code in codes)

    def holds(self, code):
        return self.board.holder(code) == self.view.own


def reinforce(sheet):
    """Blue infantry fill the emptiest cities. Green units come as special operations, which give no cards."""

    def crowding(code):
        if code in CITIES:
            return sheet.friends(code), -sheet.foes(*SPACES[code].borders)
        return sheet.friends(code) + min(distances(code)[city] + sheet.friends(city) for city in CITIES), 0

    reserve = Counter(sheet.board.reserve)
    arrivals = [(BLUE, "")] * reserve[BLUE]
    arrivals += [(SPECIAL, f" using 2 {kind}") for kind in CONVENTIONAL for _ in range(reserve[kind] // 2)]
    for kind, using in arrivals[:8]:
        for site in sorted(filter(sheet.holds, CITIES) if kind == BLUE else ZONES, key=crowding):
            if sheet.say(f"reinforce 1 {kind} in {site}{using}"):
                sheet.idle.append(sheet.board.add(sheet.view.own, kind, site))
                break


def worth(sheet, code, home):
    """One more unit is worth `home` in an empty city of ours, and up to 1 beside each enemy city."""
    total = 0.1 / min(distances(code)[city] + 1 for city in CITIES)
    if code in CITIES:
        total += home / (1 + sheet.friends(code)) ** 2
    for city in SPACES[code].borders:
        if city in CITIES and not sheet.holds(city):
            total += 1 / (1 + sheet.foes(city)) / (1 + 0.3 * sheet.friends(*SPACES[city].borders))
    return total


def sabotage(sheet, card):
    """A card's victims are the thinnest garrisons that have one of our units beside them."""

    def safety(unit):
        return unit.at not in CITIES, not sheet.friends(*SPACES[unit.at].borders), sheet.foes(unit.at)

    enemies, victims = sheet.board.open_units(enemy_of(sheet.view.own)), []
    marks = [u for u in enemies if u.at in territories_in(card.where) and u.kind in card.destroy.kinds]
    while marks and len(victims) < card.destroy.count:
        victim = min(marks, key=safety)
        victims.append(victim)
        sheet.board.units.remove(victim)
        marks = [u for u in marks if u != victim and not (card.destroy.spread and u.at == victim.at)]
    return victims


def muster(sheet, card, home):
    """A card's units, each put where it is worth most, and what they are worth in all."""
    board, own, placed, total = sheet.board, sheet.view.own, [], 0
    sites = [c for c in territories_in(card.where) if sheet.holds(c) or not (c in CITIES or sheet.foes(c))]
    for kind in Counter(card.place).elements():
        if kind == "partisan" and own == "government":
            kind = max(BLUE, SPECIAL, key=board.spare)
        sites = [code for code in sites if board.room(own, code) > 0]
        if not sites or board.spare(kind) <= 0:
            continue
        site = max(sites, key=lambda code: worth(sheet, code, home))
        total += worth(sheet, site, home)
        placed.append(board.add(own, kind, site))
        board.dead[kind] = board.dead.get(kind, 0) - 1
        if card.spread == "territory":
            sites.remove(site)
        elif card.spread == "sector":
            sites = [code for code in sites if SPACES[code].sector != SPACES[site].sector]
    return placed, total


def play_cards(sheet, home, least=0):
    """It plays each card that destroys something, or whose units are worth at least `least`."""
    for number in sheet.view.secrets.hand:
        card, units, dead = CARDS[number], list(sheet.board.units), dict(sheet.board.dead)
        victims = sabotage(sheet, card) if card.destroy else []
        placed, total = muster(sheet, card, home)
        parts = [f"destroy 1 {u.kind} in {u.at}" for u in victims] + [f"1 {u.kind} in {u.at}" for u in placed]
        if parts and (victims or total >= least) and sheet.say(f"play {number}: {', '.join(parts)}"):
            sheet.idle += placed
        else:
            sheet.board.units, sheet.board.dead = units, dead


def occupy(sheet, keep):
    """One unit walks into each empty enemy city, if that leaves `keep` in the city that it comes from."""
    for city in CITIES:
        if sheet.holds(city) or sheet.foes(city):
            continue
        near = [unit for unit in sheet.idle if sheet.reaches(unit, city)]
        for unit in sorted(near, key=lambda u: (u.at in CITIES, -sheet.friends(u.at))):
            if (unit.at not in CITIES or sheet.friends(unit.at) > keep) and sheet.move(unit, city):
                break


def attack(sheet, odds):
    """It attacks each city, the weakest first, where it has these odds, and closes the ways of retreat."""
    for city in sorted(filter(sheet.foes, CITIES), key=sheet.foes):
        steps = distances(city)
        near = [u for u in sheet.idle if steps[u.at] <= UNITS[u.kind].moves[0] + (u.kind != "bomber")]
        if len(near) < odds * sheet.foes(city):
            continue
        for unit in sorted(near, key=lambda u: steps[u.at])[: 5 * sheet.foes(city)]:
            if sheet.say(f"attack {city} with 1 {unit.kind} from {unit.at}"):
                sheet.idle.remove(unit)
        for code in SPACES[city].borders:
            if not sheet.holds(code):
                sheet.say(f"declare {code}")


def spread(sheet, cities, keep):
    """Each city keeps `keep` units, and the rest head for the nearest thin one of these, round any enemy."""
    if not cities:
        return
    roads = {city: walk([city], lambda code: not sheet.foes(code)) for city in cities}
    bound = Counter(unit.at for unit in sheet.board.units_of(sheet.view.own))
    for unit in sorted(sheet.idle, key=lambda u: (u.at in CITIES, -UNITS[u.kind].moves[1])):
        if unit.at in CITIES and not sheet.foes(unit.at) and sheet.friends(unit.at) <= keep:
            continue
        bound[unit.at] -= 1
        goal = min(cities, key=lambda city: roads[city].get(unit.at, 99) + keep * bound[city])
        bound[goal] += 1
        road = roads[goal]
        steps = [c for c in road if road[c] < road.get(unit.at, 99) and sheet.reaches(unit, c)]
        for step in sorted(steps, key=lambda c: (road[c], c not in CITIES))[:5]:
            if not sheet.foes(step) and sheet.move(unit, step):
                break


@script("balanced", side="government")
def garrison(view):
    """It garrisons as many cities as it can, walking into any that are left empty, and never attacks."""
    if view.position.stage == "set-up":
        return "heartland"
    sheet = Sheet(view)
    if view.position.stage == "orders":
        play_cards(sheet, home=3)
        reinforce(sheet)
    occupy(sheet, keep=1)
    spread(sheet, [city for city in CITIES if not sheet.foes(city)], keep=2)
    return str(sheet)


@script("balanced", side="government")
def late_push(view):
    """It sits in its cities while the rebel's cards dry up, and from turn 10 attacks at three to one."""
    if view.position.turn < 10:
        return garrison(view)
    sheet = Sheet(view)
    if view.position.stage == "orders":
        play_cards(sheet, home=3)
        reinforce(sheet)
    occupy(sheet, keep=1)
    if view.position.stage == "orders":
        attack(sheet, odds=3)
    spread(sheet, CITIES, keep=2)
    return str(sheet)


@script("balanced", side="rebel")
def land_grab(view):
    """It saves each card until it can land beside weak cities, and attacks them all to earn more cards."""
    if view.position.stage == "set-up":
        return "western"
    sheet = Sheet(view)
    if view.position.stage == "orders":
        play_cards(sheet, home=0.3, least=1.2)
        sheet.say("strike")
    occupy(sheet, keep=0)
    if view.position.stage == "orders":
        attack(sheet, odds=1)
    spread(sheet, [city for city in CITIES if sheet.foes(city) <= 1], keep=1)
    return str(sheet)
