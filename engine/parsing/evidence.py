"""How likely it is that a meaning is the player's, given what the parser and the networks each say.

Each sign adds its weight to the log of the odds. `tools/weigh_evidence.py` fits the weights, to messages that the
networks never saw.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from math import exp, log

from engine.parsing import trust
from engine.parsing.chances import LIKELY, POSSIBLE
from engine.parsing.guesses import NO_OPINION, Meaning
from engine.parsing.readings import Readings

_LEAST = 0.005  # of the networks' chances, which keeps a log finite


def signs_for(meaning: Meaning, both: Readings) -> dict[str, float]:
    guess, is_new = both.guess, not both.is_amending
    is_the_parsers = meaning.effect == both.effect_of_the_parser
    return {
        "any_meaning": 1,
        "log_odds_by_the_networks": log((meaning.chance + _LEAST) / (max(1 - meaning.chance, 0) + _LEAST)),
        "log_chance_of_other_orders": log(
            sum(each.chance for each in guess.meanings if each.effect != meaning.effect) + _LEAST
        ),
        "log_chance_of_talk": log(both.chance_of_talk + _LEAST),
        "log_length": log(len(meaning.wording) + 1),
        "log_words_typed": log(len(both.message.words) + 1),
        "parser_agrees": is_the_parsers,
        "parser_agrees_on_new_orders": is_the_parsers and is_new,
        "parser_agrees_and_networks_abstain": guess.chance(NO_OPINION) if is_the_parsers else 0,
        "parser_has_other_new_orders": is_new
        and both.effect_of_the_parser is not None
        and not is_the_parsers,
        "orders_are_saved": both.is_amending,
        "is_an_edit": meaning.has_edits,
        "only_takes_lines_out": set(meaning.reading.draft) < set(both.saved),
        "leaves_a_part_unused": not trust.uses_every_part(meaning, both),
    }


def weighed(both: Readings) -> list[Meaning]:
    """Each meaning that could be saved or offered, with its chance by all the evidence. The likeliest is first."""
    meanings = [replace(each, chance=_chance_of(each, both)) for each in both.meanings]
    possible = [
        each for each in meanings if each.chance > POSSIBLE or each.effect == both.effect_of_the_parser
    ]
    return sorted(possible, key=lambda each: -each.chance)


def are_likely(meanings: Sequence[Meaning]) -> bool:
    """Enough to be offered."""
    return sum(each.chance for each in meanings) > LIKELY


def _chance_of(meaning: Meaning, both: Readings) -> float:
    weights = _weights()
    return 1 / (1 + exp(-sum(weights[sign] * size for sign, size in signs_for(meaning, both).items())))


@cache
def _weights() -> Mapping[str, float]:
    return tomllib.loads((files("engine.parsing") / "evidence.toml").read_text(encoding="utf-8"))
