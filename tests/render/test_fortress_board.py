import io
import math
from collections import Counter
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops

from engine.fortress.components import KINDS, SECTORS, SPACES
from engine.fortress.game import Fortress
from engine.fortress.state import Position
from engine.protocol import SettingError
from render import canvas
from render.fortress import field, sprites
from render.fortress.ground import mask_of
from render.fortress.layout import LABEL_HEIGHT, LABEL_WIDTH, SHAPES, bounds
from render.fortress.painter import FortressPainter

CASE = {
    "government": {"Denver": "1 infantry"},
    "rebel": {"Pueblo": "2 partisans", "Dallas": "1 covert partisan"},
    "step": [{"rebel": "attack Denver", "rebel_dice": [2], "government_dice": [2]}],
}
((VIEW, EVENTS),) = Fortress().adjudicate(CASE).boards


def test_drawn_borders_are_the_rules_borders_and_long_enough_to_see():
    owners, lengths = {}, Counter()
    for code, shape in SHAPES.items():
        for edge in pairwise([*shape.outline, shape.outline[0]]):
            if (other := owners.setdefault(frozenset(edge), code)) != code:
                lengths[frozenset((code, other))] += math.dist(*edge)
    assert set(lengths) == {
        frozenset((code, other)) for code, space in SPACES.items() for other in space.borders
    }
    assert min(lengths.values()) > 28


def test_no_name_or_stack_of_five_overlaps_another():
    position, inked, image = Position(), {}, Image.new("RGBA", bounds(SPACES, 50)[2:])
    for code in SPACES:
        for kind in KINDS[:5]:
            position.add("government", kind, code)
        x, y = SHAPES[code].label
        around = (x - LABEL_WIDTH, y - LABEL_HEIGHT, x + LABEL_WIDTH, y + LABEL_HEIGHT)
        image.paste(0, around)
        field.draw_label(image, position, code, with_code=True)
        left, top, right, bottom = image.crop(around).getbbox()
        inked[code] = around[0] + left, around[1] + top, around[0] + right, around[1] + bottom
    for (one, a), (other, b) in combinations(inked.items(), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1], (one, other)


def test_each_label_sits_on_its_own_space():
    for code, shape in SHAPES.items():
        x, y = shape.label[0] - bounds([code])[0], shape.label[1] - bounds([code])[1]
        under = mask_of(code).crop(
            (x - LABEL_WIDTH // 2, y - LABEL_HEIGHT // 2, x + LABEL_WIDTH // 2, y + LABEL_HEIGHT // 2)
        )
        assert under.histogram()[255] > 0.75 * LABEL_WIDTH * LABEL_HEIGHT, code


def test_every_counter_differs_without_its_colour():
    counters = [sprites.counter("government", kind, False, "red") for kind in KINDS if kind != "partisan"]
    counters += [
        sprites.counter("rebel", k, covert, "red")
        for k, covert in (("partisan", 0), ("partisan", 1), ("infantry", 0))
    ]
    for one, other in combinations(counters, 2):
        difference = ImageChops.difference(one.convert("LA"), other.convert("LA"))
        assert sum(sum(band.histogram()[40:]) for band in difference.split()) > 60


def test_control_units_and_battles_show_where_they_are():
    changed = ImageChops.difference(field.field(VIEW.position), field.field(Position()))
    marked = [code for code in ("PUE", "DEN", "DAL", "MIA", "SEA") if changed.crop(bounds([code])).getbbox()]
    assert marked == ["PUE", "DEN", "DAL"]
    quiet = VIEW.position.copy()
    quiet.log = []
    assert (
        ImageChops.difference(field.field(VIEW.position), field.field(quiet)).crop(bounds(["DEN"])).getbbox()
    )


@pytest.mark.parametrize("place", [*SECTORS, "Denver", "y1", "maine"])
def test_close_ups(place):
    picture = FortressPainter().board(VIEW, EVENTS, {}, place)
    assert 300 < Image.open(io.BytesIO(picture.png)).width < 1900
    assert ("Pueblo: rebel 2 partisans" in picture.alt) == (place in ("rockies", "Denver"))


def test_an_unknown_place_gets_a_suggestion():
    with pytest.raises(SettingError, match="Did you mean Denver"):
        FortressPainter().board(VIEW, EVENTS, {}, "Denvr")


def test_a_board_that_reaches_the_size_limit_is_packed_tighter_and_looks_the_same(monkeypatch):
    usual = FortressPainter().board(VIEW, EVENTS, {}).png
    assert len(usual) < canvas.MOST_BYTES
    monkeypatch.setattr(canvas, "MOST_BYTES", len(usual))
    tight = FortressPainter().board(VIEW, EVENTS, {}).png
    assert len(tight) < 0.96 * len(usual)
    assert Image.open(io.BytesIO(tight)).tobytes() == Image.open(io.BytesIO(usual)).tobytes()
