"""Umpires' buttons. Most open a form first, since an act needs a reason."""

from dataclasses import dataclass, replace

from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Button, Notice, Refused
from bot.host.core.pace import DAY, span
from bot.host.core.table import Table
from bot.host.timing import pauses
from bot.host.umpire import inquiries, overview, review, timekeeping
from bot.host.umpire.authority import LONGEST_REASON, Umpire, read_as_umpire
from db.games import Seat

WITH_FORMS = {
    "u-pause": "Pause",
    "u-resume": "Resume",
    "u-extend": "Extend",
    "u-resolve": "Resolve now",
    "u-look": "See secret orders",
    "u-view": "See everything",
    "u-rewrite": "Rewrite orders",
}


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    hint: str
    most: int  # characters
    default: str = ""


def _seat(table: Table, button: Button) -> Seat:
    if seat := table.seat(button.value):
        return seat
    raise Refused("I don't know that button. `/umpire overview` has fresh ones.")


async def form_for(host: Host, umpire: Umpire, button: Button) -> tuple[str, list[Field]]:
    """A form's title and its blanks. None of it is secret."""
    step_id = 0 if button.action in ("u-pause", "u-resume") else button.step
    table = await read_as_umpire(host, umpire, button.game, step_id)  # a form must open within three seconds
    found = [Field("reason", "Reason", "It is posted in the game's thread.", LONGEST_REASON)]
    if button.action in ("u-pause", "u-extend"):
        usual = pauses.usual_length(table) if button.action == "u-pause" else table.terms.pace.seconds or DAY
        found.insert(0, Field("length", "For how long", "Like 30 minutes, or 2 days.", 60, span(usual)))
    if button.action == "u-rewrite":
        hint = "Typed as the player would. They add to the saved ones: start with “clear” to replace those."
        found.insert(0, Field("orders", f"Orders for {side_title(table, _seat(table, button))}", hint, 4000))
    return f"Game #{button.game} · {WITH_FORMS[button.action]}", found


async def press(host: Host, umpire: Umpire, button: Button, typed: dict[str, str]) -> Notice:
    """Act on a button, with whatever was typed into its form."""
    umpire, game_id = replace(umpire, reason=typed.get("reason", "")), button.game
    match button.action:
        case "u-pause":
            return await timekeeping.pause(host, umpire, game_id, typed.get("length"))
        case "u-resume":
            return await timekeeping.resume(host, umpire, game_id)
        case "u-extend":
            return await timekeeping.extend(
                host, umpire, game_id, typed.get("length", ""), button.step, button.value
            )
        case "u-resolve":
            return await timekeeping.resolve(host, umpire, game_id, button.step)
        case "u-carry":
            return await timekeeping.resolve(
                host, replace(umpire, reason=review.ROUTINE), game_id, button.step
            )
        case "u-look" | "u-review":
            return await review.look(host, umpire, game_id, button.step, routine=button.action == "u-review")
        case "u-view":
            return await inquiries.whole_view(host, umpire, game_id)
        case "u-rewrite":
            side = _seat(await host.read_table(game_id), button).side
            return await review.rewrite(host, umpire, game_id, side, typed.get("orders", ""), button.step)
    return await overview.game_page(host, umpire, game_id)
