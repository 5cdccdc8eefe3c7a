"""Animations, as WebP: Discord plays it, and it is far smaller than GIF for shaded ground."""

import io
from collections.abc import Iterable, Sequence

from PIL import Image

from render.canvas import FRAME, PAPER, Point, alt_text, joined, write
from render.protocol import Film, Part, Picture, Still

MOST_BYTES = 1_000_000
CAPTION, STORY_WIDTH = 52, 800
Frame = tuple[Image.Image, int]  # and how many milliseconds it stays


def captioned(image: Image.Image, scale: float = 1) -> Image.Image:
    """A copy with a bar above it, for `caption`."""
    framed = Image.new("RGB", (image.width, image.height + round(CAPTION * scale)), FRAME)
    framed.paste(image, (0, round(CAPTION * scale)))
    return framed


def caption(image: Image.Image, left: str, right: str = "", scale: float = 1) -> None:
    write(image, (16 * scale, CAPTION * scale / 2), left, round(30 * scale), PAPER, "lm")
    write(
        image,
        (image.width - 16 * scale, CAPTION * scale / 2),
        right,
        round(30 * scale),
        PAPER,
        "rm",
        bold=False,
    )


def window(
    box: tuple[float, float, float, float], least: tuple[int, int], whole: tuple[int, int]
) -> tuple[int, int, int, int]:
    """The part of a map around some action, so that a phone shows it larger."""
    left, top, right, bottom = map(round, box)
    width, height = min(max(right - left, least[0]), whole[0]), min(max(bottom - top, least[1]), whole[1])
    x = min(max((left + right - width) // 2, 0), whole[0] - width)
    y = min(max((top + bottom - height) // 2, 0), whole[1] - height)
    return x, y, x + width, y + height


def scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.BICUBIC, reducing_gap=1.5)


def eased(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def reel(frames: Sequence[Frame], alt: str, name: str = "replay.webp", most: int = MOST_BYTES) -> Film:
    """Quality, and then size, give way until it fits."""
    images, quality = [image for image, _ in frames], 60
    while True:
        out = io.BytesIO()
        images[0].save(
            out,
            "WEBP",
            save_all=True,
            append_images=images[1:],
            duration=[ms for _, ms in frames],
            quality=quality,
            method=0,
            kmax=0,  # with no key frames, only what has changed is stored
        )
        if out.tell() < most:
            return Film(out.getvalue(), alt_text(alt), name)
        images, quality = [scaled(image, 0.85) for image in images] if quality < 60 else images, 35


def shrunk(picture: Picture | Still, width: int) -> Image.Image:
    image = Image.open(io.BytesIO(picture.png if isinstance(picture, Picture) else picture.webp)).convert(
        "RGB"
    )
    return scaled(image, min(1, width / image.width))


def reduced(parts: Sequence[Part], width: int) -> Image.Image:
    """A board made smaller by the whole number that brings it nearest to `width`, which is much the quickest way."""
    times = max(1, round(max(x + part.width for part, (x, _) in parts) / width))
    return joined([(part.reduce(times), (x // times, y // times)) for part, (x, y) in parts])


def webp(image: Image.Image) -> bytes:
    image.save(out := io.BytesIO(), "WEBP", quality=60, method=2)
    return out.getvalue()


def still(picture: Picture, width: int) -> bytes:
    return webp(shrunk(picture, width))


def story(boards: Iterable[Picture | Still], alt: str, milliseconds: int = 900) -> Film:
    """A whole game, a board at a time."""
    frames = [(shrunk(board, STORY_WIDTH), milliseconds) for board in boards]
    return reel([*frames[:-1], (frames[-1][0], 4000)], alt, "film.webp", 4 * MOST_BYTES)
