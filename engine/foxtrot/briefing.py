"""What a player is told before giving orders, and about the orders given so far."""

from engine.foxtrot.drafts import Drafted, drafted_in
from engine.foxtrot.hexes import label
from engine.foxtrot.parser.setup import overlap, placements_in
from engine.foxtrot.ready_made import READY_MADE, described, is_usual, ready_made
from engine.foxtrot.scenario.summary import changed_rules
from engine.foxtrot.state import View
from engine.foxtrot.story import the_flag
from engine.foxtrot.targets import name_of, objectives
from engine.foxtrot.wording import brief_order, describe_placement, describe_plan, force_in_words, objective
from engine.protocol import Briefing, Choice, Draft, Review
from engine.text import counted, listed


def briefing(view: View) -> Briefing:
    return _for_turn(view) if view.position.turn else _for_setup(view)


def _for_setup(view: View) -> Briefing:
    if not view.force.tanks:
        text = f"You have no tanks to set up. {_help_to_come(view)} Press Ready."
        return Briefing(f"**Objective:** {objective(view)}\n{text}", "", hint=text)
    lines = [
        f"**Objective:** {objective(view)}",
        f"Split your {force_in_words(view)}. A hex is its column then its row: 0804 is column 08, row 04.",
        *_special(view),
        "",
        "**Quickest: take a ready-made deployment.** Press its button or send its name.",
        *(f"• `{name}`: {described(view, name)}" for name in READY_MADE),
    ]
    hint = "\n".join(f"-# **{name.title()}:** {described(view, name)}" for name in READY_MADE)
    choices = tuple(Choice(name.title(), name) for name in READY_MADE)
    return Briefing("\n".join(lines), _setup_example(view), choices, hint)


def _setup_example(view: View) -> str:
    position = view.position
    if is_usual(view):
        spots = [label(position.board.facing_east(view.own, spot)) for spot in (505, 516, 311)]
        return f"A: 9 at {spots[0]} in line\nB: 9 at {spots[1]} in line\nC: 6 at {spots[2]} in box"
    placements = ready_made(position.board, view.own, "balanced", position.definition)
    return "\n".join(f"{letter}: {' '.join(map(label, each.spots))}" for letter, each in placements.items())


def _help_to_come(view: View) -> str:
    return " ".join(
        f"{wave.letter} Platoon arrives at {label(wave.at)} on turn {wave.turn}, with {counted(wave.tanks, 'tank')}."
        for wave in view.position.to_come(view.own)
    )


def _special(view: View) -> list[str]:
    """What the author's game does not have."""
    rules = ". ".join(changed_rules(view.position.rules))
    return [line for line in (_help_to_come(view), rules and f"**House rules.** {rules}.") if line]


def _for_turn(view: View) -> Briefing:
    named, rules = objectives(view.position, view.own), view.position.rules
    if not view.platoons:
        text = f"You have no tanks on the board. {_help_to_come(view)} Press Ready."
        return Briefing(f"**Objective:** {objective(view)}\n{text}", "", hint=text)
    targets = listed(["a hex", *(f"`{name}`" for name in named), "`hold`"], "or")
    lines = [
        f"**Objective:** {objective(view)}",
        *_special(view),
        "**Your platoons** carry on like this unless you order otherwise:",
        *review(view, ()).lines,
        "",
        f"An order is a platoon and any of: {targets}; `tactical` ({counted(rules.tactical, 'hex', 'hexes')}) or "
        f"`strategic` ({rules.strategic}, at -2 in a fight); "
        "`line`, `column` or `box`; `engage`, `halt and engage`, `return fire`, `halt and return fire` or `evade`.",
    ]
    target = next(iter(named), label(view.position.board.open_centre))
    wordings = (f"{target} tactical line engage", "hold, return fire")
    example = "\n".join(f"{letter}: {order}" for letter, order in zip(view.free, wordings, strict=False))
    return Briefing(
        "\n".join(lines), example, (Choice("All hold", "all hold"),) if view.free else (), hint=""
    )


def review(view: View, draft: Draft) -> Review:
    return _review_orders(view, draft) if view.position.turn else _review_setup(view, draft)


def _review_setup(view: View, draft: Draft) -> Review:
    placements, tanks = placements_in(draft), view.force.tanks
    lines = tuple(f"**{letter}** {describe_placement(p)}" for letter, p in sorted(placements.items()))
    placed = sum(len(placement.spots) for placement in placements.values())
    blocker = overlap(placements)
    if tanks and not placed:
        blocker = (
            "You have not deployed yet. Place your platoons, or send `balanced` for a ready-made deployment."
        )
    elif placed < tanks:
        blocker = f"You have placed {placed} of {tanks} tanks. Place {tanks - placed} more."
    elif placed > tanks:
        blocker = (
            f"You have placed {placed} tanks and have only {tanks}. Place a platoon again with fewer, "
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
        carrying, home = position.bears_flag(view.own, letter), position.definition.home_of(view.own)
        if carrying and not platoon.consolidating and order.target != home:
            way_home = name_of(position, view.own, home)
            warnings.append(
                f"{letter} has {the_flag(position)} but is not heading home. To win, send `{letter}: {way_home}`."
            )
        way_out = position.definition.exit_of(view.own)
        if way_out and isinstance(order.target, int) and not way_out.away(position.board, order.target):
            warnings.append(f"{letter} will stop at the edge. To leave the map, send `{letter}: exit`.")
    return Review(tuple(lines), tuple(warnings), brief=tuple(brief))
