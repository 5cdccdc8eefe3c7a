"""The one way in, the views that come out, and driving a game on, all with no front."""

import pickle
from dataclasses import replace

import pytest

from bot.games import CATALOG
from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.keywords import take_apart
from bot.host.core.people import Person, Place
from bot.host.play import driver, endings
from bot.host.play.submit import Submission, submit
from bot.host.seating import lobby
from db.inbox import Letter
from db.steps import DraftRow

ANN, BOB = Person(1, "Ann"), Person(2, "Bob")
DEPLOY = Submission(1, ANN.id, take_apart("balanced"), step_id=1)


@pytest.fixture
async def host(tmp_path):
    host = await Host.open(tmp_path / "games.sqlite3", CATALOG)
    yield host
    await host.close()


async def start(host, kind="foxtrot"):
    await lobby.create(host, ANN, Place(1, 1), kind, {})
    await lobby.join(host, BOB, 1)


async def test_a_submission_is_saved_and_its_result_is_data(host):
    await start(host)
    result = await submit(host, replace(DEPLOY, request=take_apart("balanced ready")))
    assert (result.status, result.changed, result.view.is_ready, len(result.receipt)) == (
        "saved",
        True,
        True,
        64,
    )
    assert result.view.orders and result.view.orders == (await host.read_table(1)).orders["blue"]


@pytest.mark.parametrize(
    ("written_for", "status"),
    [
        ({"step_id": 0}, "stale"),
        ({"step_id": None, "letter": Letter(ANN.id, 5, "balanced", sent_at=0)}, "stale"),
        ({"seat_id": 2}, "stale"),
        ({"order_count": 3}, "overtaken"),
        ({"draft": DraftRow(1, ready=True)}, "overtaken"),
        ({"letter": Letter(ANN.id, 5, "balanced", sent_at=0, id=9)}, "duplicate"),
    ],
)
async def test_nothing_is_saved_if_what_the_sender_saw_no_longer_holds(host, written_for, status):
    await start(host)
    assert (await submit(host, replace(DEPLOY, **written_for))).status == status
    assert (await host.read_table(1)).drafts == {}


async def test_a_view_holds_no_key_and_nothing_of_the_other_side(host):
    await start(host, "fortress")
    await submit(host, replace(DEPLOY, request=take_apart("retreat toward Denver")))
    table = await host.read_table(1)
    secrets = [table.game.shuffle_key, table.step.dice_key, table.orders["government"][-1].encode()]
    for view in (visible.game(table), visible.turn(table), visible.to_seat(table, table.seat_of(BOB.id))):
        assert [secret for secret in secrets if secret in pickle.dumps(view)] == []
    assert secrets[2] in pickle.dumps(visible.to_seat(table, table.seat_of(ANN.id)))
    await endings.resign(host, ANN.id, 1, sure=True)
    assert visible.game(await host.read_table(1)).game.shuffle_key == secrets[0]


async def test_the_host_resolves_and_moves_the_computer_for_any_front(host):
    await lobby.create(host, ANN, Place(1, 1), "foxtrot", {}, computer="recruit")
    await submit(host, replace(DEPLOY, request=take_apart("balanced ready")))
    turns_at_each_send = []

    async def send_posts():
        turns_at_each_send.append((await host.read_table(1)).phase.turn)

    await driver.play_on(host, 1, send_posts)
    assert turns_at_each_send == [0, 1, 1]
    assert [seat.user_id for seat in (await host.read_table(1)).awaited] == [ANN.id]
