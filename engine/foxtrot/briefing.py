"""What a player is told before giving orders, and about the orders given so far."""

from engine.foxtrot.board import enemy_of
from engine.foxtrot.deployment import READY_MADE
from engine.foxtrot.hexes import label
from engine.foxtrot.masks import has
from engine.foxtrot.parser.orders import orders_in
from engine.foxtrot.parser.setup import overlap, placements_in
from engine.foxtrot.scenarios import HILL_POINTS, objectives
from engine.foxtrot.state import COMPANY_SIZE, View
from engine.foxtrot.wording import describe_order, describe_placement
from engine.protocol import Briefing, Choice, Draft, Review
from engine.text import counted, listed


def objective(view: View) -> str:
    position, side = view.position, view.own
    own, enemy = (label(position.board.command_post(s)) for s in (side, enemy_of(side)))
    centre, limit = label(position.board.centre), counted(position.turn_limit or 0, "turn")
    match position.scenario, side:
        case "regular-battle", _:
            return f"Get a tank onto the enemy's command post at {enemy}, and guard your own at {own}."
        case "assault", "blue":
            return f"Get a tank onto Red's command post at {enemy} within {limit}."
        case "assault", _:
            return f"Keep Blue off your command post at {own} for {limit}."
        case "breakthrough", "blue":
            return f"Get every surviving tank, and at least {position.min_exit}, off the east edge within {limit}."
        case "breakthrough", _:
            return f"Stop Blue getting all its survivors (at least {position.min_exit}) off your edge in {limit}."
        case "king-of-the-hill", _:
            return f"End a turn with a tank on the Hill at {centre} to score a point. First to {HILL_POINTS} wins."
        case "capture-the-flag", _:
            return f"Take a platoon to the enemy's command post at {enemy}, then back to your own at {own}."
        case "one-flag", _:
            return f"Drive onto the flag, then bring the tank that carries it to your command post at {own}."
    return "Destroy every enemy tank."


def briefing(view: View) -> Briefing:
    return _for_turn(view) if view.position.turn else _for_setup(view)


def _for_setup(view: View) -> Briefing:
    board = view.position.board
    first, last = board.home_columns(view.own)
    spots = [label(board.facing_east(view.own, spot)) for spot in (505, 516, 311)]
    lines = [
        f"**Objective:** {objective(view)}",
        f"Split your {COMPANY_SIZE} hovertanks into up to five platoons, A to E, in columns {first:02d} to {last:02d}. "
        "A hex is its column then its row: 0804 is column 08, row 04.",
        "",
        "**Quickest: take a ready-made deployment.** Press its button or send its name.",
        *(f"• `{name}`: {plan.about}" for name, plan in READY_MADE.items()),
    ]
    example = f"A: 9 at {spots[0]} in line\nB: 9 at {spots[1]} in line\nC: 6 at {spots[2]} in box"
    return Briefing("\n".join(lines), example, tuple(Choice(name.title(), name) for name in READY_MADE))


def _for_turn(view: View) -> Briefing:
    named = objectives(view.position, view.own)
    targets = listed(["a hex", *(f"`{name}`" for name in named), "`hold`"], "or")
    lines = [
        f"**Objective:** {objective(view)}",
        "**Your platoons** carry on like this unless you order otherwise:",
        *review(view, ()).lines,
        "",
        f"An order is a platoon and any of: {targets}; `tactical` (4 hexes) or `strategic` (8, at -2 in a fight); "
        "`line`, `column` or `box`; `engage`, `halt and engage`, `return fire`, `halt and return fire` or `evade`.",
    ]
    target = next(iter(named), label(view.position.board.centre))
    wordings = (f"{target} tactical line engage", "hold, return fire")
    example = "\n".join(f"{letter}: {order}" for letter, order in zip(view.free, wordings, strict=False))
    return Briefing("\n".join(lines), example, (Choice("All hold", "all hold"),) if view.free else ())


def review(view: View, draft: Draft) -> Review:
    return _review_orders(view, draft) if view.position.turn else _review_setup(draft)


def _review_setup(draft: Draft) -> Review:
    placements = placements_in(draft)
    lines = tuple(f"**{letter}** {describe_placement(p)}" for letter, p in sorted(placements.items()))
    placed = sum(len(placement.spots) for placement in placements.values())
    blocker = overlap(placements)
    if not placed:
        blocker = (
            "You have not deployed yet. Place your platoons, or send `balanced` for a ready-made deployment."
        )
    elif placed < COMPANY_SIZE:
        blocker = f"You have placed {placed} of {COMPANY_SIZE} tanks. Place {COMPANY_SIZE - placed} more."
    elif placed > COMPANY_SIZE:
        blocker = (
            f"You have placed {placed} tanks and have only {COMPANY_SIZE}. Place a platoon again with fewer, "
            f"or send `remove {max(placements)}`, or `clear` to start again."
        )
    return Review(lines, blocker=blocker)


def _review_orders(view: View, draft: Draft) -> Review:
    orders, position = orders_in(draft), view.position
    lines, warnings = [], []
    for letter, platoon in sorted(view.platoons.items()):
        order = orders.get(letter, platoon.order)
        told = describe_order(position, view.own, order)
        if platoon.consolidating:
            told = "is split by its losses, so it closes its gaps this turn and takes no order"
        elif orders and letter not in orders:
            told += " *(as before)*"
        lines.append(f"**{letter}** ({len(platoon.tanks)}) {told}")
        carrying = position.bears_flag(view.own, letter)
        if carrying and not platoon.consolidating and order.target != position.board.command_post(view.own):
            warnings.append(
                f"{letter} has the flag but is not heading home. To win, send `{letter}: own cp`."
            )
        at_edge = isinstance(order.target, int) and has(position.board.east_edge, order.target)
        if at_edge and "exit" in objectives(position, view.own):
            warnings.append(f"{letter} will stop at the edge. To leave the map, send `{letter}: exit`.")
    return Review(tuple(lines), tuple(warnings))
