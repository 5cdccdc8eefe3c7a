"""Previews and films show what they say, and the sides stay apart for colour-blind players."""

import io
import math
from itertools import islice, pairwise

import pytest
from PIL import Image, ImageChops

from bot.games import CATALOG
from engine import selfplay
from engine.fortress.components import SPACES
from engine.fortress.state import Position, View
from render.fortress import sprites as counters
from render.foxtrot import sprites as tanks

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
BLINDNESS = {
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
}


def as_seen(colour, matrix):
    """In CIELAB."""
    linear = [
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in (each / 255 for each in colour)
    ]
    seen = [min(max(sum(w * c for w, c in zip(row, linear, strict=True)), 0), 1) for row in matrix]
    white_scaled = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
    x, y, z = (
        max(sum(w * c for w, c in zip(row, seen, strict=True)), 0.0089) ** (1 / 3) for row in white_scaled
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("blindness", BLINDNESS)
@pytest.mark.parametrize(
    "pair",
    [
        tuple(tanks.COLOURS.values()),
        (counters.GREEN, counters.REBEL["red"]),
        (counters.GREEN, counters.REBEL["yellow"]),
        (counters.BLUE, counters.REBEL["red"]),
    ],
)
def test_opposing_colours_stay_apart(blindness, pair):
    assert math.dist(*(as_seen(colour, BLINDNESS[blindness]) for colour in pair)) > 20


def test_a_unit_that_would_be_cut_off_is_marked():
    position = Position(
        turn=2,
        stage="orders",
        rebel_holds=sorted(SPACES["ABI"].borders),
        hand_sizes={"government": 0, "rebel": 0},
    )
    position.add("government", "infantry", "ABI")
    picture = CATALOG["fortress"].studio.preview(View(position, "government"), ())
    assert "Cut off: 1 infantry in Abilene" in picture.alt


def test_a_foxtrot_film_moves_in_every_frame_and_counts_the_losses():
    hosted = CATALOG["foxtrot"]
    _, before, after = islice(
        selfplay.steps(hosted.players, {}, {"blue": "recruit", "red": "recruit"}, "film"), 3
    )
    picture = hosted.studio.film(
        hosted.rules.view(before.state, None), after.events, hosted.rules.view(after.state, None)
    )
    film, frames = Image.open(io.BytesIO(picture.webp)), []
    for index in range(film.n_frames):
        film.seek(index)
        frames.append(film.convert("RGB"))
    assert len(frames) >= 14 and all(ImageChops.difference(a, b).getbbox() for a, b in pairwise(frames))
    lost = before.state.companies["blue"].strength - after.state.companies["blue"].strength
    assert lost and f"Blue lost {lost}" in picture.alt and len(picture.webp) < 1_000_000
