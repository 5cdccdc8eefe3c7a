"""The JSON Schema of a record, generated from the types that the bot itself reads it with."""

from typing import Any

import msgspec

from bot.host.core.catalog import Hosted
from bot.host.proof.record import Record
from engine.dice import KeyedDice


def for_game(hosted: Hosted) -> dict[str, Any]:
    rules = hosted.rules
    view_type = type(rules.view(rules.start(rules.settle({}, KeyedDice(b"")), KeyedDice(b"")), None))
    types = (Record, rules.state_type | None, view_type | None, rules.events_type | None)
    (record, state, view, events), definitions = msgspec.json.schema_components(types)
    definitions["StepEntry"]["properties"] |= {"state": state, "view": view, "events": events}
    definitions["Record"]["properties"]["kind"] = {"const": rules.about.key}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"The record of a game of {rules.about.title}",
        **record,
        "$defs": definitions,
    }
