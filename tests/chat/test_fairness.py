"""Seals, receipts and records, as a suspicious player meets them."""

import copy
import gzip
import hashlib
import hmac
import json
import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import msgspec
import pytest
import pytest_asyncio
from typer.testing import CliRunner

from bot.cli import app
from bot.games import CATALOG
from bot.host.proof import schema
from bot.host.proof.record import Record
from bot.host.proof.verify import verify
from tests.harness import running, text_of, words


async def receipt_of(player):
    return re.search(r"Your receipt: (\w{64})", (await player.more("Receipt")).text)[1]


async def test_a_receipt_is_private_and_then_opened_by_the_results_proof(world, thread):
    await world.ann.dm("a 0804 ready")
    receipt = await receipt_of(world.ann)
    assert receipt not in text_of(thread.history()) + json.dumps(await world.record())
    await world.bob.dm("ready")
    proof = re.search(r"Proof (\w{64})", words(thread.last_message))[1]
    parts = re.search(
        r"```\n(.*)\n```", (await world.bob.press(thread.last_message, "Proof")).text, re.DOTALL
    )[1]
    salt = re.search(rf"receipt 1 {receipt}\nsalt 1 (\w+)", parts)[1]
    (order,) = json.loads((await world.table()).step.orders)["blue"]
    # The scheme as docs/fairness.md gives it, with none of the bot's code.
    assert hashlib.sha256(parts.encode()).hexdigest() == proof
    assert hashlib.sha256(f"{salt}\ngame 1 step 0.1 seat 1\n{order}".encode()).hexdigest() == receipt
    assert "orders locked at step `0.1`" in await world.ann.slash("game verify", receipt=receipt[:12].upper())
    assert "not among those locked" in await world.ann.slash("game verify", receipt="0" * 12)


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_every_posted_proof_can_be_checked_against_the_record_and_a_forged_one_cannot(world, uma, game):
    thread = await world.start(game=game)
    for _ in range(3):
        await world.play_step()
    await uma.slash("umpire rollback", thread, turn="1", reason="a dispute")
    for player in (world.ann, world.bob):
        await player.dm("clear")
    await world.play_step()
    proofs, record = re.findall(r"Proof \w{64}", text_of(thread.history())), await world.record()
    assert len(set(proofs)) == 6
    assert not any(
        verify(msgspec.convert(record, Record), CATALOG, proof).receipt_missing for proof in proofs
    )
    record["steps"][1]["receipts"][0]["hash"] = "0" * 64
    assert verify(msgspec.convert(record, Record), CATALOG, proofs[2]).receipt_missing


async def test_the_same_orders_get_unrelated_receipts_so_none_can_be_guessed(world, thread):
    await world.ann.dm("a 0804 ready")
    first = await receipt_of(world.ann)
    await world.ann.dm("a 0905")
    await world.ann.dm("a 0804")
    assert await receipt_of(world.ann) != first


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def records(tmp_path_factory):
    """Each game with fighting, a rewrite, an edit and a rollback: in play, then finished."""
    found = {}
    for game, steps, changes, orders in (
        ("foxtrot", 7, "score red 1", "all hold"),
        ("fortress", 5, "deal rebel 1", "target bombers first"),
    ):
        async with running(tmp_path_factory.mktemp(game) / "games.sqlite3") as world:
            uma = world.moderator()
            thread = await world.start(game=game, umpire=uma.member)
            for number in range(steps):
                if number == 2:
                    await uma.slash("umpire edit", thread, changes=changes, reason="a handicap")
                await world.play_step()
                if number == 3:
                    side = (await world.table()).phase.acting[0]
                    await uma.slash("umpire rewrite", thread, side=side, orders=orders, reason="a typo")
                await uma.slash("umpire resolve", thread, reason="reviewed")
            await uma.slash("umpire rollback", thread, turn="1", reason="a dispute")
            found[f"{game} in play"] = await world.record()
            await world.ann.press((await world.ann.slash("game resign")).last, "Yes")
            found[f"{game} finished"] = await world.record()
    return found


def checked(record, refingerprint=True):
    record = msgspec.convert(record, Record)
    if refingerprint:
        record.fingerprint = record.own_fingerprint()
    return verify(record, CATALOG)


def test_true_records_hold_up_and_say_what_was_not_checked(records):
    for name, record in records.items():
        found = checked(record, refingerprint=False)
        assert not found.faults and found.checked["die"] and found.checked["position"], name
        assert ("Hands, the deck" in str(found)) == (name == "fortress in play")
        assert "whoever runs the bot can read" in str(found)


def test_a_record_in_play_holds_no_secret(records):
    during, after = json.dumps(records["fortress in play"]), records["fortress finished"]
    assert '"deck"' not in during and "bombers first" not in during and "bomber" in json.dumps(after)
    salts = [receipt["salt"] for step in after["steps"] for receipt in step["receipts"]]
    assert not any(
        secret in during for secret in (*salts, after["steps"][0]["shuffle_key"], after["steps"][-1]["key"])
    )


def test_a_die_can_be_checked_from_the_docs_alone(records):
    steps = {step["name"]: step for step in records["fortress in play"]["steps"]}
    step = next(step for step in steps.values() if "shots" in json.dumps(step["events"]))
    shot = next(event for event in step["events"]["items"] if "shots" in event)["shots"][0]
    block = hmac.digest(
        bytes.fromhex(steps[step["dice_from"]]["key"]), f"{shot['side']}:0".encode(), "sha256"
    )
    assert int.from_bytes(block[:4], "big") % shot["sides"] + 1 == shot["die"]


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(item) for key, item in reversed(value.items())}
    return [backwards(item) for item in value] if isinstance(value, list) else value


def leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def altered(record, path, value):
    record = copy.deepcopy(record)
    holder = record
    for key in path[:-1]:
        holder = holder[key]
    swaps = {"playing": "finished", "finished": "playing", "play": "edit", "start": "play", "ready": "missed"}
    if isinstance(value, str):
        holder[path[-1]] = swaps.get(value) or ("1" if value[:1] == "0" else "0") + value[1:]
    else:
        holder[path[-1]] = (
            (not value) if isinstance(value, bool) else value + 1 if isinstance(value, int) else "0.0"
        )
    return record


def kind_of(path):
    """The field, and for a position or events the part of it."""
    names = [key for key in path if isinstance(key, str)]
    return ".".join(names[:2] if names[1:2] == ["orders"] else names[:3])


def caught(record, refingerprint):
    try:
        return bool(checked(record, refingerprint).faults)
    except msgspec.ValidationError:
        return True


# Nothing but the thread, or the bot's own copy, can vouch for these.
NARRATIVE = re.compile(
    r"seats\.name|log\.(at|umpire|told|reason|secret|kind|step)|winner|ending|steps\.receipts\.kind"
)


@pytest.mark.parametrize("name", ["foxtrot in play", "foxtrot finished", "fortress finished"])
def test_altering_any_kind_of_field_is_caught_even_with_a_new_fingerprint(records, name):
    samples = {}
    for path, value in leaves(records[name]):
        if value is not None or kind_of(path) not in samples:
            samples.setdefault(kind_of(path) + "?" * (value is None), (path, value))
    assert len(samples) > 35
    for kind, (path, value) in samples.items():
        forged = altered(records[name], path, value)
        assert caught(forged, kind != "fingerprint" and not NARRATIVE.match(kind)), (kind, path)


@pytest.mark.parametrize("field", ["die", "key", "seal", "dice_from", "at", "shuffle_seal", "previous"])
def test_the_public_part_is_checked_while_hands_are_secret(records, field):
    record = records["fortress in play"]
    path, value = next(
        (p, v) for p, v in leaves(record) if p[-1] == field and v and p[0] == "steps" and p[1] > 3
    )
    assert caught(altered(record, path, value), refingerprint=True)


@pytest.mark.parametrize(
    "forge",
    [
        lambda record: record["steps"].pop(2),
        lambda record: record["steps"].pop(),
        lambda record: record["steps"][1]["receipts"].clear(),
        lambda record: record["log"].clear(),
        lambda record: next(step for step in record["steps"] if len(step["receipts"]) > 2)["receipts"].pop(0),
        lambda record: record["steps"][-1].update(repeats=None),
        lambda record: record.update(winner="blue"),
    ],
)
def test_leaving_things_out_is_caught(records, forge):
    record = copy.deepcopy(records["foxtrot in play"])
    forge(record)
    assert caught(record, refingerprint=True)


def test_a_rules_fix_leaves_old_steps_unchecked_but_their_seals_checked(records, monkeypatch):
    rules = CATALOG["foxtrot"].rules
    monkeypatch.setattr(
        type(rules), "about", replace(rules.about, rules_version=rules.about.rules_version + 1)
    )
    found = checked(records["foxtrot finished"])
    assert (
        not found.faults
        and found.checked["seal"]
        and "under older rules" in str(found)
        and "only part" in str(found)
    )


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: f"```json\r\n{text}\r\n```".encode("utf-8-sig"),
    ],
)
def test_the_offline_command_reads_a_record_however_it_was_saved(records, tmp_path, save):
    (tmp_path / "game.json").write_bytes(save(json.dumps(backwards(records["foxtrot finished"]))))
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "game.json")])
    assert result.exit_code == 0 and "holds up" in result.output


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (lambda record: json.dumps(record | {"game": 2}), 1, "does not hold up"),
        (lambda record: json.dumps(record | {"format": 2}), 2, "newer version"),
        (lambda record: json.dumps(record)[:900], 2, "is not a game's record"),
        (lambda record: "[" * 100_000, 2, "nested too deeply"),
    ],
)
def test_the_offline_command_fails_on_a_bad_record(records, tmp_path, make, status, words):
    (tmp_path / "game.json").write_text(make(records["foxtrot finished"]))
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "game.json")])
    assert result.exit_code == status and words in result.output


def refingerprinted(record):
    parsed = msgspec.convert(record, Record)
    parsed.fingerprint = parsed.own_fingerprint()
    return parsed


@pytest.mark.parametrize(
    ("winner", "ending", "sign"),
    [
        ("red", None, "❌"),
        ("red", "Red resigned.", "❌"),
        ("red", "The players agreed it.", "❌"),
        ("red", "An umpire ruled so: `/game log` says why.", "❌"),
        ("red", "Blue resigned.", "⚠️"),
    ],
)
async def test_a_record_that_is_cut_short_never_gets_a_tick(world, winner, ending, sign):
    await world.start(settings="turn_limit=2")
    for _ in range(3):
        await world.play_step()
    record = await world.record()
    assert str(verify(refingerprinted(record), CATALOG)).startswith("✅")
    assert str(verify(refingerprinted(record), CATALOG, "0" * 64)).startswith("⚠️")
    record |= {"steps": record["steps"][:-1], "winner": winner, "ending": ending or record["ending"]}
    assert str(verify(refingerprinted(record), CATALOG)).startswith(sign)


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
async def test_the_published_schema_is_current_and_fits_real_records(world, uma, game):
    published = json.loads((Path(__file__).parents[2] / "docs" / f"{game}-record.schema.json").read_text())
    assert published == json.loads(json.dumps(schema.for_game(CATALOG[game]))), f"./run schema --game {game}"
    thread = await world.start(game=game)
    for _ in range(5):
        await world.play_step()
    jsonschema.validate(await world.record(), published)
    await uma.confirm("umpire end", thread, result="draw", reason="enough")
    jsonschema.validate(record := await world.record(), published)
    record["steps"][-1]["events"] = {"fights": 3, "items": 3}
    assert not jsonschema.Draft202012Validator(published).is_valid(record)
