"""A button as the id that Discord sends back. Old messages keep their ids, so this form never changes."""

import re
from typing import Any, get_args

from bot.host.core.notices import Action, Button
from bot.host.core.packing import packed, unpacked

_CUSTOM_ID = re.compile(r"so:([a-z-]+):([0-9]{1,15}):([0-9]{1,15}):([0-9]{1,15}):(\w*)")


def custom_id(button: Button) -> str:
    short = packed(button)
    return f"so:{short.action}:{short.game}:{short.step}:{short.value}:{short.kind}"


def button_from(identifier: str) -> Button | None:
    found = _CUSTOM_ID.fullmatch(identifier)
    if not found or found[1] not in get_args(Action):
        return None
    action: Any = found[1]
    return unpacked(Button("", action, int(found[2]), int(found[3]), int(found[4]), kind=found[5]))
