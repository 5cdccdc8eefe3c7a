"""A button's short form, for ids that must be small. Posts stored by earlier releases hold buttons in it too.

It has no `league`, `path` or `in_panel`. No button needs more than one number and one word from among those
and `step` and `kind`, so the number goes in `step` and the word in `kind`.
"""

from msgspec import structs

from bot.host.core.notices import Button

_IN_PANEL = "panel"


def packed(button: Button) -> Button:
    word = _IN_PANEL if button.in_panel else button.path or button.kind
    return structs.replace(
        button, step=button.league or button.step, kind=word, league=0, path="", in_panel=False
    )


def unpacked(button: Button) -> Button:
    """A button that is not packed comes back unchanged."""
    if button.action.startswith("l-") and button.step:
        return structs.replace(button, step=0, league=button.step)
    if button.kind == _IN_PANEL:
        return structs.replace(button, kind="", in_panel=True)
    if button.kind and button.action in ("panel", "menu", "pick", "answer", "new"):
        return structs.replace(button, kind="", path=button.kind)
    return button
