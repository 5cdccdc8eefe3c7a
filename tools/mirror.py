"""Foxtrot games seen in a mirror: each side gets the other's dice, and its veteran the other's whims.

If every game has an exact image, with the other side winning, then neither side can have an advantage.
"""

from itertools import zip_longest
from unittest.mock import patch

import msgspec

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice
from engine.foxtrot.board import SIDES, enemy_of
from engine.foxtrot.players import deploying
from engine.foxtrot.scenario.library import SCENARIOS
from engine.foxtrot.state import FACINGS, nearest_facing

SYMMETRIC = [name for name in SCENARIOS if name not in ("assault", "breakthrough")]


class SwappedDice(KeyedDice):
    @classmethod
    def seeded(cls, seed):
        game, _, owner = str(seed).rpartition(" ")
        return super().seeded(f"{game} {enemy_of(owner)}" if owner in SIDES else seed)

    def roll(self, sides, stream):
        return super().roll(sides, enemy_of(stream) if stream in SIDES else stream)


def mirrored_order(order, board):
    if order.facing:
        across, down = FACINGS[order.facing]
        order = msgspec.structs.replace(order, facing=nearest_facing((-across, down)))
    if isinstance(order.target, int):
        return msgspec.structs.replace(order, target=board.mirror(order.target))
    return order


def mirrored(position):
    board, image = position.board, position.copy()
    image.companies = {enemy_of(side): company for side, company in image.companies.items()}
    for platoon in (p for company in image.companies.values() for p in company.platoons.values()):
        platoon.tanks = {number: board.mirror(spot) for number, spot in platoon.tanks.items()}
        platoon.order = mirrored_order(platoon.order, board)
    image.flag = position.flag and board.mirror(position.flag)
    image.carrier = position.carrier and position.carrier._replace(side=enemy_of(position.carrier.side))
    return image


def is_image(position, image):
    expected, winner = mirrored(position), position.outcome and position.outcome.winner
    return (image.companies, image.flag, image.carrier, image.outcome and image.outcome.winner) == (
        expected.companies,
        expected.flag,
        expected.carrier,
        winner and enemy_of(winner),
    )


def has_an_image(asked, seed):
    """Whether a game between veterans, played again with the dice swapped, mirrors it turn for turn."""

    def game():
        levels = dict.fromkeys(SIDES, "veteran")
        return [result.state for result in selfplay.steps(CATALOG["foxtrot"].players, asked, levels, seed)]

    positions = game()
    with patch.object(selfplay, "KeyedDice", SwappedDice), patch.object(deploying, "KeyedDice", SwappedDice):
        images = game()
    return all(
        position and image and is_image(position, image) for position, image in zip_longest(positions, images)
    )
