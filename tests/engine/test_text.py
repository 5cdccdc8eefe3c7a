"""Text files read the same, however they were saved."""

import pytest

from engine.text import decoded

WESTERN = [
    "A 0804 line",
    "A – 0804",
    "A—hill",
    "“A” hold… it’s fine",
    "• A 0804\n• B hold",
    "A\xa00804",
    "move 2 from San José to Reno",
    "A 0804 – line\nB hold\nCheers, Søren",
    ". . # . .\n. # . . .\n" * 10,
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_western_text(encoding):
    assert [decoded(text.encode(encoding)) for text in WESTERN] == WESTERN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Приказы на третий ход\nA 0804 line", "cp1251"),
        ("第三ターンの命令\nA 0804 line", "shift_jis"),
        ("A → 0804 👍", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_other_text(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file(encoding):
    text = "A 0804 line\n" * 20_000 + "Cheers, José"
    assert decoded(text.encode(encoding)) == text


def test_every_kind_of_line_ending():
    assert decoded(b"a\r\nb\rc\r\r\nd\n") == "a\nb\nc\nd\n"
