"""What a player is told before giving orders, and about the orders given so far."""

from engine.foxtrot.deployment import READY_MADE
from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.hexes import label
from engine.foxtrot.masks import has
from engine.foxtrot.parser.setup import overlap, placements_in
from engine.foxtrot.scenarios import objectives
from engine.foxtrot.state import COMPANY_SIZE, View
from engine.foxtrot.wording import brief_order, describe_placement, describe_plan, objective
from engine.protocol import Briefing, Choice, Draft, Review
from engine.text import listed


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
    hint = "\n".join(f"-# **{name.title()}:** {plan.about}" for name, plan in READY_MADE.items())
    return Briefing("\n".join(lines), example, tuple(Choice(name.title(), name) for name in READY_MADE), hint)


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
    return Briefing(
        "\n".join(lines), example, (Choice("All hold", "all hold"),) if view.free else (), hint=""
    )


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
    brief = tuple(
        f"**{letter}** {len(p.spots)} in {p.formation}, {' to '.join(map(label, sorted({min(p.spots), max(p.spots)})))}"
        for letter, p in sorted(placements.items())
    )
    return Review(lines, blocker=blocker, brief=brief)


def _review_orders(view: View, draft: Draft) -> Review:
    platoons, position = drafted_in(draft), view.position
    lines, brief, warnings = [], [], []
    for letter, platoon in sorted(view.platoons.items()):
        drafted = platoons.get(letter, Drafted())
        order = drafted.order or platoon.order
        told = describe_plan(position, view.own, order, drafted.legs)
        short = brief_order(position, view.own, order, drafted.legs) + (" ✏️" if letter in platoons else "")
        if platoon.consolidating:
            told = "is split by its losses, so it closes its gaps this turn and takes no order"
            short = "is split, and takes no order"
        elif platoons and not drafted.order:
            told += " *(as before)*"
        lines.append(f"**{letter}** ({len(platoon.tanks)}) {told}")
        brief.append(f"**{letter}** ({len(platoon.tanks)}) {short}")
        carrying = position.bears_flag(view.own, letter)
        if carrying and not platoon.consolidating and order.target != position.board.command_post(view.own):
            warnings.append(
                f"{letter} has the flag but is not heading home. To win, send `{letter}: own cp`."
            )
        at_edge = isinstance(order.target, int) and has(position.board.east_edge, order.target)
        if at_edge and "exit" in objectives(position, view.own):
            warnings.append(f"{letter} will stop at the edge. To leave the map, send `{letter}: exit`.")
    return Review(tuple(lines), tuple(warnings), brief=tuple(brief))
