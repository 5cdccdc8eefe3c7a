"""The veteran of release cce5d96. It is no trick, but the ace must beat it too."""

from engine.fortress.players import placing
from engine.fortress.state import View as FortressView
from engine.foxtrot.drafts import canonical
from sealed_orders_compat import fortress_veteran, foxtrot_muster, foxtrot_veteran


def first_release(view, dice):
    if isinstance(view, FortressView):
        if view.position.stage == "set-up":
            return placing.deployment(view, dice)
        return "\n".join(fortress_veteran.choose(view, dice)) or "pass"
    if view.position.turn == 0:
        return foxtrot_muster.deployment(view, dice)
    orders = foxtrot_veteran.choose(view.position, view.own, dice)
    return "\n".join(canonical(letter, order) for letter, order in orders.items())
