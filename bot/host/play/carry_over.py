"""What each side begins a new step with: drafted orders, the rest of its plan, and perhaps being ready."""

from dataclasses import dataclass, field

from bot.host.core import visible
from bot.host.core.keywords import MOST_TURNS_READY
from bot.host.core.notices import lines
from bot.host.core.table import Table, to_json
from bot.host.messages.answers import answered
from db.games import Seat
from db.steps import DraftRow, Step


@dataclass
class Opening:
    table: Table
    notes: dict[int, str] = field(default_factory=dict)  # what to tell each seat about it


def opened(before: Table, step: Step) -> Opening:
    """Plans and readiness last only into a step that was played, and not past an umpire's change."""
    opening = Opening(Table(before.hosted, before.game, before.seats, step, {}))
    played = step.orders is not None and not opening.table.phase.outcome
    for captain in before.captains:
        if drafted := before.rules.opening_draft(opening.table.view(captain.side)):
            # The prompt shows an opening draft's warnings.
            opening.table.drafts[captain.id] = DraftRow(captain.id, to_json(drafted), warned=True)
        if played:
            _carry_plan(before, opening, captain)
            for seat in before.team(captain):
                _carry_readiness(before, opening, seat)
    return opening


def _carry_plan(before: Table, opening: Opening, captain: Seat) -> None:
    table, drafted = opening.table, before.lines(captain)
    carried_out = before.for_this_step(captain.side, drafted)
    plan = tuple(line for line in drafted if line not in carried_out)
    if not plan:
        return
    reading = table.hosted.aids.carried_over(table.view(captain.side), plan)
    table.set_lines(captain, (*table.lines(captain), *reading.draft))
    if dropped := [answer for answer in reading.answers if answer.refused]:
        note = lines("Some orders that you drafted ahead no longer work:", *answered(dropped))
        opening.notes |= {seat.id: note for seat in table.team(captain)}


def _carry_readiness(before: Table, opening: Opening, seat: Seat) -> None:
    table, aids, was = opening.table, before.hosted.aids, before.draft(seat)
    if not table.acts(seat):
        return
    view, draft = table.view(seat.side), table.draft(seat)
    if aids.ready_at_once(view, table.lines(seat)):
        table.drafts[seat.id] = DraftRow(seat.id, draft.lines, ready=True, warned=True)
        return
    if not (was.ready and was.ready_for):
        return
    events = visible.step(table.hosted, table.step, seat.side).events
    reason = aids.interruption(before.view(seat.side), events, view, table.lines(seat))
    if was.ready_for == 1 and not reason:
        reason = f"{MOST_TURNS_READY} turns have passed"
    if reason:
        opening.notes[seat.id] = lines(
            f"🔔 **You are no longer ready**, because {reason}.", opening.notes.get(seat.id, "")
        )
    else:
        table.drafts[seat.id] = DraftRow(seat.id, draft.lines, True, True, ready_for=was.ready_for - 1)
