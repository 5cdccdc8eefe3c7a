"""What a result leaves a tap away: the orders, the dice, the film and the proof. Anyone may ask for them."""

from bot.host.core import rights, visible
from bot.host.core.blocks import Example, Heading, Note, Text, blocks_in
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import BoardRef, Button, Notice, Refused, game_button, paragraphs
from bot.host.messages import briefings, guide, pictures
from bot.host.play import proofs, receipts
from db import steps
from engine.protocol import TRUTH

ACTIONS = ("orders", "dice", "film", "proof")


async def press(host: Host, button: Button, user_id: int = 0) -> Notice:
    table = await host.read_table(button.game)
    async with host.db.transaction() as tx:
        step = await steps.get(tx, button.step)
        if step is None or step.game_id != button.game:
            raise Refused("I no longer have that turn. `/game report` shows the last one.")
        before = await steps.get(tx, step.previous_id or 0) if step.events else None
        proof, originals = (
            await proofs.of_step(tx, table, step),
            await receipts.originals(tx, table, before.id if before else 0),
        )
    label = table.phase_at(before or step).label
    if button.action == "proof":
        seats = ", ".join(f"{seat.id} is {side_title(table, seat)}" for seat in table.captains)
        return Notice.of(
            Heading(f"{label}: proof"),
            Text(
                "The proof is the SHA-256 of these lines. They show that the dice were fixed before the orders were."
            ),
            Example(proof.text),
            Note(f"Proof {proof.hash}"),
            Note(f"Seat {seats}." if proof.receipts else ""),
            buttons=(
                game_button(table.game, "Verify", "verify"),
                game_button(table.game, "Export", "export"),
            ),
        )
    side = visible.through_fog(table, user_id, step.turn)
    seen = visible.step(table.hosted, step, side)
    if seen.events is None:
        raise Refused("No orders led to that position. `/game report` shows the last turn.")
    told = table.rules.report(seen.position, seen.events)
    if visible.only_a_summary(table, side):
        return Notice(
            f"🌫️ **{label}.** {told.summary}\nOnly the players see more than that until the game ends."
        )
    own = side not in (None, TRUTH)
    if button.action == "film":
        film = await pictures.draw(host, BoardRef(step.id, side, kind="film"))
        nothing = "You saw nothing move" if own else "Nothing moved"
        caption = Text(told.story or told.summary) if film else Text(f"{nothing}, so there is no film.")
        return Notice.of(Heading(f"🎞️ Game #{button.game} · {label}"), caption, files=(film,) if film else ())
    if own:  # the thread's result has no Dice button, so this tells all
        text = told.text
    elif button.action == "dice":
        text = told.dice
    else:
        text = paragraphs(told.orders or told.text, originals)
    return Notice.of(
        Heading(f"{label}: {'what you saw' if own else button.action}"),
        *blocks_in(text),
        Note(table.rules.phase(seen.position).standing),
        buttons=tuple(guide.cited_rules(table.rules.about, text)),
    )


async def receipt(host: Host, user_id: int, game_id: int) -> Notice:
    async with host.lock_table(game_id) as table, host.db.transaction() as tx:
        seat = rights.player(table, user_id)
        if not table.draft(seat).ready:
            raise Refused(
                "You get a receipt once you are ready. For a turn that is over, press its result's Proof."
            )
        issued = await receipts.latest(tx, table, seat) if table.game.locked else None
        issued = issued or await receipts.issue(host, tx, table, seat, "ready")
        return briefings.receipt(visible.to_seat(table, seat), issued.hash)
