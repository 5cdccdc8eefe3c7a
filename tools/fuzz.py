"""Feed damaged and outsized input to everything that reads what users type or upload.

    python -m tools.fuzz [--rounds 2000] [--seed 1] [READER...]

A reader may refuse its input. Any other error is a crash, and is printed with its input; so is the slowest case.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from bot.adjudicate import MOST_BYTES, judge
from bot.games import CATALOG
from bot.host.core.host import Host
from bot.host.core.keywords import take_apart
from bot.host.core.people import Person, Place
from bot.host.core.time_words import read_pace, read_span
from bot.host.inbound import mail
from bot.host.play import turns
from bot.host.proof import record
from bot.host.proof.export import record_of
from bot.host.proof.verify import verify
from bot.host.seating import lobby, maps
from bot.settings import BadSetting, load_settings
from engine.dice import KeyedDice
from engine.protocol import CaseError, SettingError
from engine.settings import parse_settings
from engine.text import MAX_ORDERS, decoded
from engine.umpiring import EditError
from tools.benchmark import FORTRESS, FOXTROT, played

ROOT = Path(__file__).parents[1]
REFUSALS = (SettingError, CaseError, EditError, BadSetting, record.RecordError)
OPTION = 200  # characters in a slash command's option
_ODD = [
    *"\0\t\n\r \"'`*_~|\\#:;,.-=[]{}()<>$%&/@\xa0\u200b\u202e\ufeff\ue000²½٣Ⅷßİﷺ🙂",
    *(
        "0",
        "-1",
        "00",
        "100",
        "9999",
        "1e9",
        "nan",
        "9" * 30,
        "9" * 5000,
        "```",
        "~~",
        "${A}",
        " to ",
        " and ",
    ),
]
_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    99,
    10**4,
    2**63,
    1.5,
    "",
    "x",
    "0.0",
    "ﷺ" * 500,
    [],
    [[]],
    [0],
    [""],
    {},
    {"": {}},
]


@dataclass
class Reader:
    read: Callable[[str], object]
    samples: list[str]
    limit: int
    nested: bool = False  # it is JSON, so its values are damaged as well as its text


def damaged(text, others, chance):
    pieces = re.findall(r"\w+|\W", text) or [""]
    for _ in range(chance.choice((1, 1, 2, 4, 8))):
        at, span = chance.randrange(len(pieces)), chance.choice((1, 1, 2, 6))
        same_kind = [
            p for p in re.findall(r"\w+", chance.choice(others)) if p.isdigit() == pieces[at].isdigit()
        ]
        pieces[at : at + span] = chance.choice(
            [
                [""],
                [chance.choice(_ODD)],
                [chance.choice(_ODD), *pieces[at : at + span]],
                [chance.choice(same_kind or _ODD), *pieces[at + 1 : at + span]],
                [chance.choice(same_kind or _ODD), *pieces[at + 1 : at + span]],
                [piece.swapcase() for piece in pieces[at : at + span]],
                pieces[at : at + span] * 2,
            ]
        )
    return "".join(pieces)


def swollen(text, limit, chance):
    """A little of it, or one odd mark, repeated as far as the limit allows."""
    at = chance.randrange(len(text))
    part = chance.choice([text[at : at + chance.choice((1, 2, 5, 20, 80))], chance.choice(_ODD), f"{text}\n"])
    return text[:at] + part * max(1, (limit - len(text)) // len(part.encode())) + text[at:]


def with_a_wrong_value(text, chance):
    whole = inner = json.loads(text)
    while True:
        key = chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        key = "steps" if inner is whole and chance.random() < 0.7 else key
        if not (isinstance(inner[key], dict | list) and inner[key]) or chance.random() < 0.15:
            inner[key] = chance.choice(_VALUES)
            return json.dumps(whole)
        inner = inner[key]


def inputs(reader, chance):
    while True:
        sample, kind = chance.choice(reader.samples), chance.random()
        if reader.nested and kind < 0.8:
            yield with_a_wrong_value(sample, chance)
        elif (
            kind < 0.6
            and (values := list(re.finditer(r'"[^"\n]*"|(?<== )\[.*\]|\b\d+\b', sample)))
            and " = " in sample
        ):
            value, other = chance.choice(values), chance.choice(values)[0]  # a TOML file that still parses
            other = chance.choice(
                [json.dumps(chance.choice(_VALUES)), other, damaged(value[0], reader.samples, chance)]
            )
            yield sample[: value.start()] + other + sample[value.end() :]
        else:
            text = (
                swollen(sample, reader.limit, chance)
                if kind > 0.95
                else damaged(sample, reader.samples, chance)
            )
            yield text[: reader.limit]


def _examples(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return [
        each
        for pair in re.findall(r"```\w*\n(.+?)```|`([^`\n]{3,})`", text, re.DOTALL)
        for each in pair
        if each
    ]


def _game_readers(hosted):
    rules, key, dice = hosted.rules, hosted.rules.about.key, KeyedDice(b"")
    states = [rules.start(rules.settle({}, dice), dice), *(r.state for r in islice(played(hosted, {}, 1), 8))]
    turns = [(state, side) for state in states for side in rules.phase(rules.view(state, None)).acting]

    def orders(text):
        """Whatever is accepted must also be shown, read back the same, and played."""
        state, side = turns[len(text) % len(turns)]
        view, draft = rules.view(state, side), ()
        for kind, part in take_apart(text).parts:
            draft = rules.read(view, draft, part).draft if kind == "orders" else draft
        hosted.aids.forecast(view, draft) if draft else None
        if not rules.review(view, draft).blocker:
            others = {
                s: hosted.umpiring.missed_orders(rules.view(state, s), ()) for st, s in turns if st is state
            }
            rules.resolve(state, others | {side: draft}, dice, dice)

    def edit(text):
        rules.briefing(rules.view(hosted.umpiring.edit(states[3], text, dice).state, turns[-1][1]))

    typed = [*_examples(f"{key}-orders.md"), *(rules.recruit(rules.view(*turn)) or "pass" for turn in turns)]
    edits = [line for text in _examples("umpiring.md") for line in text.splitlines() if " " in line]
    fights = ["2 halt and engage v 1 strategic", "3 hovertanks, 1 bomber v 2 partisans in a city"]
    return {
        f"{key}-orders": Reader(orders, typed, MAX_ORDERS),
        f"{key}-edits": Reader(edit, [*edits, *hosted.umpiring.edit_examples], 1000),
        f"{key}-odds": Reader(hosted.aids.odds, fights, OPTION),
        f"{key}-settings": Reader(
            lambda text: rules.settle(parse_settings(text), dice), ["turn_limit=15, map: 7"], OPTION
        ),
        f"{key}-zoom": Reader(
            lambda text: (
                (text and len(text) % 20) or hosted.painter.board(rules.view(states[3], None), None, {}, text)
            ),
            [choice.text for choice in hosted.painter.places(rules.view(states[3], None))],
            OPTION,
        ),
    }


async def _records(folder):
    host, texts = await Host.open(folder / "games.sqlite3", CATALOG), []
    for hosted in (FOXTROT, FORTRESS):
        game_id = await lobby.create(
            host, Person(1, "Ann"), Place(1, 1), hosted.rules.about.key, {"turn_limit": "1"}
        )
        await lobby.join(host, Person(2, "Bob"), game_id)
        while not (table := await host.read_table(game_id)).over:
            texts.append(msgspec.json.encode(await record_of(host, game_id)).decode())
            for seat in table.awaited:
                for text in (hosted.rules.recruit(table.view(seat.side)) or "clear", "ready"):
                    await mail.receive(host, mail.TypedMessage(seat.user_id, None, text, host.now()))
            await turns.advance(host, game_id)
        texts += [msgspec.json.encode(await record_of(host, game_id)).decode()] * 3
    await host.close()
    return texts


def readers(folder):
    def saved(text):
        (folder / "input").write_text(text, encoding="utf-8")
        return folder / "input"

    def own_map(text):
        settings = foxtrot.rules.settle(foxtrot.aids.read_map("own", decoded(text.encode())), KeyedDice(b""))
        list(islice(played(foxtrot, settings, 1), 2))

    foxtrot = CATALOG["foxtrot"]
    ground = foxtrot.aids.write_map(foxtrot.rules.view(next(played(foxtrot, {}, 1)).state, None))
    cases = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("tests/engine/*/cases/*.toml"))]
    return {
        **{name: reader for hosted in (FOXTROT, FORTRESS) for name, reader in _game_readers(hosted).items()},
        "pace": Reader(
            read_pace,
            ["10 minutes", "daily 18:00 London", "2 days", "Mon/Thu 6pm UTC+2", "1h, sleep 23-8 Rome"],
            OPTION,
        ),
        "dates": Reader(
            lambda text: read_span(text, 30 * 86400, 1.8e9),
            ["two days", "until 4 Jan 18:00 Paris", "till 14/1"],
            OPTION,
        ),
        "maps": Reader(own_map, [ground], maps.MOST_BYTES),
        "cases": Reader(lambda text: judge(saved(text), CATALOG), cases, MOST_BYTES),
        "exports": Reader(
            lambda text: str(verify(record.read(saved(text)), CATALOG)),
            asyncio.run(_records(folder)),
            2**20,
            True,
        ),
        "env": Reader(
            lambda text: load_settings(saved(text)),
            [(ROOT / ".env.example").read_text(), "DATABASE_PATH=~/a\n"],
            2**16,
        ),
    }


def fuzz(reader, rounds, seed):
    """Each distinct crash with an input that causes it, the slowest case with its seconds, and the refusals."""
    crashes, slowest, refused = {}, (0, ""), 0
    for text in islice(inputs(reader, random.Random(seed)), rounds):
        start = time.process_time()
        try:
            reader.read(text)
        except REFUSALS:
            refused += 1
        except Exception as error:
            frames = [
                frame for frame in traceback.extract_tb(error.__traceback__) if ".venv" not in frame.filename
            ]
            place = next(frame for frame in reversed(frames) if frame.filename.startswith(str(ROOT)))
            crashes.setdefault(f"{type(error).__name__} at {place.filename}:{place.lineno}", text)
        slowest = max(slowest, (time.process_time() - start, text))
    return crashes, slowest, refused


def _shown(text):
    return repr(re.sub(r"(?s)(.{1,200}?)\1{5,}", r"\1\1…", text[:3000])[:400])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("names", nargs="*", metavar="READER")
    options, crashed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as scratch:
        for name, reader in readers(Path(scratch)).items():
            if name in (options.names or [name]):
                crashes, (seconds, text), refused = fuzz(reader, options.rounds, options.seed)
                print(
                    f"{name}: {len(crashes)} crashes, {refused} refused; slowest {seconds:.2f} s",
                    _shown(text) if seconds > 1 else "",
                    flush=True,
                )
                for place, text in crashes.items():
                    print(f"  {place}: {_shown(text)}")
                crashed |= bool(crashes)
    return crashed


if __name__ == "__main__":
    sys.exit(main())
