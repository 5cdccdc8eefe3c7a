import pytest

from bot.host.core.keywords import take_apart

HOLD, READY = ("orders", "all hold"), ("ready", "")


@pytest.mark.parametrize(
    ("text", "game_id", "parts"),
    [
        ("all hold\nREADY.", None, [HOLD, READY]),
        ("all hold, ready", None, [HOLD, READY]),
        ("all hold and I’m ready!", None, [HOLD, READY]),
        ("Ready. all hold", None, [HOLD, READY]),
        ("**ready** 👍", None, [READY]),
        ("```\nall hold\nready\n```", None, [HOLD, READY]),
        ("all hold, not ready", None, [HOLD, ("unready", "")]),
        ("#12 all hold", 12, [HOLD]),
        ("Game #12: ready", 12, [READY]),
        ("all hold\ngame 3", 3, [HOLD]),
        ("#0804 a", None, [("orders", "#0804 a")]),
        ("not ready yet", None, [("unready", "")]),
        ("I'm not ready, sorry", None, [("unready", "")]),
        ("ok all ready", None, [READY]),
        ("a 0804; ready; b 0905", None, [("orders", "a 0804;  b 0905"), READY]),
        ("tell me when ready", None, [("orders", "tell me when ready")]),
        ("use ready-made pincer", None, [("orders", "use ready-made pincer")]),
        ("Read", None, [("misspelt", "read")]),
        ("already", None, [("orders", "already")]),
        ("clear\nall hold", None, [("clear", ""), HOLD]),
    ],
)
def test_words_for_the_host(text, game_id, parts):
    request = take_apart(text)
    assert (request.games, list(request.parts)) == ((game_id,) if game_id else (), parts)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("cancel that", ["undo"]),
        ("scratch that, B hill", ["undo", "orders"]),
        ("ready?", ["status"]),
        ("what does ready until contact do", ["orders"]),
        ("Ready until contact, I'm away today", ["orders", "stay-ready"]),
        ("how do I use ready until contact", ["orders"]),
        ("what happens after I type ready", ["orders"]),
        ("ready until contact?", ["orders"]),
        ("ready until contact is handy", ["orders"]),
        ("what a mess. A hill ready", ["orders", "ready"]),
        ("ready until contact 👍", ["stay-ready"]),
        ("ready until contact - away today", ["orders", "stay-ready"]),
        ("ready until contact and A hill", ["orders", "stay-ready"]),
        ("don't run the turn", ["orders"]),
        ("A hill, ready until contact", ["orders", "stay-ready"]),
        ("zoom Denver", ["zoom"]),
        ("zoom A to the hill", ["orders"]),
    ],
)
def test_phrases_for_the_host(text, kinds):
    assert [kind for kind, _ in take_apart(text).parts] == kinds
