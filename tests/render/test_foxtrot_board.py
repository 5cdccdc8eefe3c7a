import io

import pytest
from PIL import Image, ImageChops

from engine.foxtrot.game import Foxtrot
from render.canvas import drawable_name
from render.foxtrot import sprites
from render.foxtrot.field import field
from render.foxtrot.ground import centre
from render.foxtrot.painter import FoxtrotPainter

CASE = {
    "scenario": "one-flag",
    "map": "dust-bowl",
    "blue": {"A": ["0803"], "B": ["0315"]},
    "red": {"A": ["0807"], "B": ["2915"]},
    "turn": [{"blue": "B: 0321", "blue_dice": [9], "red_dice": [1]}],
}
((VIEW, EVENTS),) = Foxtrot().adjudicate(CASE).boards


def changed_near(one, other, spot):
    x, y = centre(spot)
    return ImageChops.difference(one, other).crop((x - 12, y - 12, x + 12, y + 12)).getbbox() is not None


def test_tanks_are_drawn_on_their_hexes_in_their_colours():
    image = field(VIEW.position, None)
    for side, spot in (("blue", 803), ("blue", 319), ("red", 2915)):
        x, y = centre(spot)
        assert sprites.dark(side) in [
            colour for _, colour in image.crop((x - 18, y - 18, x + 18, y + 18)).getcolors(9999)
        ]


def test_a_move_and_a_loss_are_marked_where_they_happened():
    with_events, without = field(VIEW.position, EVENTS), field(VIEW.position, None)
    assert [changed_near(with_events, without, spot) for spot in (807, 316, 2010)] == [True, True, False]


def test_the_sides_differ_in_shape():
    blue, red = (
        sprites.hull(side, 0).getchannel("A").point(lambda a: 255 * (a > 200)) for side in ("blue", "red")
    )
    assert ImageChops.difference(blue, red).histogram()[255] > 0.15 * blue.histogram()[255]


def test_the_picture_is_small_and_described():
    picture = FoxtrotPainter().board(VIEW, EVENTS, {"blue": "W" * 32, "red": "\u202e名前\n"})
    assert Image.open(io.BytesIO(picture.png)).mode == "P" and len(picture.png) < 400_000
    assert "Blue B: 1 tank around 0319" in picture.alt and "Flag: on the ground at 1611" in picture.alt


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë", "Zoë"), ("Влад 🎉", "Влад"), ("𝐁𝐨𝐛", "Bob"), ("名前", "Red"), ("🎉", "Red"), ("a\nb", "ab")],
)
def test_names_that_the_font_cannot_draw(name, drawn):
    assert drawable_name(name, "Red") == drawn
