"""The pictures on cards and results can be read on a phone without a tap."""

import io
from itertools import islice

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice
from engine.fortress.events import CardPlayed, Piece
from engine.fortress.state import Position, View
from render import canvas
from render.fortress import sprites
from render.foxtrot import preview, scene
from render.foxtrot import sprites as tanks
from render.phone import SHOWN_WIDTH, SMALLEST_TYPE

LARGEST_MAP = CATALOG["foxtrot"].aids.read_map("wide", "\n".join(["." * 61] * 41))


def opened(picture):
    return Image.open(io.BytesIO(picture.png)).convert("RGB")


@pytest.mark.parametrize(
    ("game", "asked"),
    [
        ("foxtrot", {}),
        ("foxtrot", {"scenario": "capture-the-flag"}),
        ("foxtrot", LARGEST_MAP),
        ("fortress", {}),
    ],
    ids=["hill", "flag", "largest map", "fortress"],
)
def test_no_letter_is_under_nine_pixels_and_no_picture_is_taller_than_wide(game, asked, monkeypatch):
    hosted, sizes, lettering = CATALOG[game], [], canvas._lettering
    levels = {side.key: "recruit" for side in hosted.rules.about.sides}

    def recorded(text, size, *rest):
        if text:
            sizes.append(size)
        return lettering(text, size, *rest)

    monkeypatch.setattr(canvas, "_lettering", recorded)
    for result in islice(selfplay.steps(hosted.players, asked, levels, "scenes"), 5):
        view = hosted.rules.view(
            result.state, hosted.rules.phase(hosted.rules.view(result.state, None)).acting[0]
        )
        draft = selfplay.draft_by(hosted.players, "recruit", view, KeyedDice.seeded(0))
        for draw, subject in ((hosted.painter.scene, result.events), (hosted.studio.preview, draft)):
            for cached in (scene._tank, scene.badge, tanks.turret, preview._ghost, sprites.stack_badge):
                cached.cache_clear()
            sizes.clear()
            image = opened(draw(view, subject))
            assert min(sizes) * SHOWN_WIDTH / image.width >= SMALLEST_TYPE and image.height < image.width


def test_partisans_and_rebel_infantry_differ_in_lightness():
    whole = [
        ImageStat.Stat(sprites.counter("rebel", kind, False, "red").convert("L")).mean[0]
        for kind in ("partisan", "infantry")
    ]
    assert whole[0] > whole[1] + 25


@pytest.mark.parametrize("kind", ["scene", "board"])
def test_a_cards_kill_is_marked(kind):
    def drawn(destroyed):
        played = CardPlayed("rebel", 11, (Piece("partisan", "DAL"),), destroyed)
        view = View(Position(turn=1, stage="orders", log=[played]), None)
        return opened(
            getattr(CATALOG["fortress"].painter, kind)(view, None, *([{}] if kind == "board" else []))
        )

    assert ImageChops.difference(drawn(()), drawn((Piece("infantry", "DAL"),))).getbbox()
