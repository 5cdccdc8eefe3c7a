"""Programs written against the last release. These tests alone use its names."""

import pickle
import subprocess
import sys

import pytest
from bot.host.catalog import Catalog, Hosted
from bot.host.host import DatabaseError, Host, Person, Place
from bot.host.keywords import take_apart
from bot.host.notices import BoardRef, Button, Refused
from bot.host.table import Table
from db.claim import Claim, InUse

from bot.games import CATALOG
from bot.host import admission, announcements, briefings, buttons, lobby, mail, orders, outbox, panel, turns
from bot.host.community import leagues, standings
from bot.host.umpire.authority import Umpire
from engine.protocol import Billing
from tests.blotto import Blotto, BlottoPainter

ANN, BOB, SERVER = Person(1, "Ann"), Person(2, "Bob"), Place(1, 1)


def printed_by(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


@pytest.fixture
async def host(tmp_path):
    host = await Host.open(tmp_path / "games.sqlite3", CATALOG)
    await lobby.create(host, ANN, SERVER, None, {})
    await lobby.join(host, BOB, 1)
    yield host
    await host.close()


async def posted(host, game_id):
    notices = []
    while post := await outbox.next_post(host, game_id):
        notices.append(outbox.notice_of(post))
        await outbox.page_sent(host, post, last=True)
    return notices


def sent_and_pressed(button):
    """As a front of its own would keep a button: by the fields that it then had."""
    return Button("", button.action, button.game, button.step, button.value, kind=button.kind)


def test_the_engine_alone_keeps_its_old_names():
    program = (
        "import sys; from engine.foxtrot.hexes import *;"
        "print(sorted(members(footprint(804, ((0, 0), (0, 2))))), 'bot' in sys.modules)"
    )
    assert printed_by(program) == "[804, 805] False\n"


def test_the_bot_loads_none_of_the_retired_code():
    program = (
        "import sys, bot.cli, bot.chat.serve;"
        "print(sorted(name.partition('.')[2] for name in sys.modules if name.startswith('sealed_orders')))"
    )
    assert printed_by(program) == "['', 'hook', 'moves']\n"


def test_a_name_that_never_was_is_still_missing():
    with pytest.raises(ImportError):
        from bot.host.lobby import nothing  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import bot.host.nowhere  # noqa: F401


async def test_a_turn_is_played_and_read_through_the_old_names(host):
    async with host.table(1) as table:
        assert isinstance(table, Table) and table.billing.name == "King of the Hill"
        seat = table.player(ANN.id)
        await host.study(table, seat, briefed=True)
        assert table.briefing(seat).text in briefings.prompt(table, seat).text
        assert "You are ready" in (await orders.apply(host, table, seat, take_apart("balanced ready"))).text
    assert table.readiness(seat) == "ready" and table.title_of(table.awaited[0]) in table.waited_for
    await mail.receive(host, letter=mail.Letter(BOB.id, None, "balanced ready", host.now()))
    await turns.advance(host, 1)
    after = await host.look_at(1)
    result = next(notice for notice in await posted(host, 1) if notice.text.startswith("## Set-up"))
    told = announcements.told(after, table.step, after.step)
    assert "Blue's deployment" in told and announcements.results(after, table.step).text.startswith(told)
    assert (await outbox.draw(host, result.board)).png.startswith(b"\x89PNG")
    assert (await outbox.draw(host, BoardRef(after.step.id, kind="story"))).png.startswith(b"RIFF")


async def test_menus_and_leagues_work_by_the_old_fields_of_a_button(host):
    menu = await panel.tap(host, ANN.id, Button("", "panel", 1))
    assert "✅" in (await panel.tap(host, ANN.id, sent_and_pressed(menu.buttons[0]))).text
    umpire = Umpire(Person(3, "Uma", manager=True), SERVER)
    await leagues.create(host, umpire, 1, leagues.Prospectus("Cup", "knockout", None, "", {}, None))
    (invitation,) = await posted(host, outbox.NO_GAME)
    for person in (ANN, BOB):
        await buttons.press(host, person, sent_and_pressed(invitation.buttons[0]), SERVER)
    await leagues.start(host, umpire, 1)
    assert (await standings.show(host, SERVER, 1)).extras == (BoardRef(1, kind="league"),)


async def test_a_limit_set_through_an_old_module_is_the_real_one(host, monkeypatch):
    monkeypatch.setattr(admission, "MOST_GAMES_EACH", 1)
    with pytest.raises(Refused):
        await lobby.create(host, ANN, SERVER, None, {})


async def test_the_old_claim_and_the_host_keep_each_other_out(host, tmp_path):
    with pytest.raises(InUse):
        Claim(tmp_path / "games.sqlite3")
    claim = Claim(tmp_path / "other.sqlite3")
    with pytest.raises(DatabaseError, match="Another Sealed Orders process"):
        await Host.open(tmp_path / "other.sqlite3", CATALOG)
    claim.release()


OldBlotto = type(
    "OldBlotto",
    (),
    {
        name: member
        for name, member in vars(Blotto).items()
        if name[0] != "_" and name not in ("describe", "view_events")
    }
    | {"billing": lambda self, settings: Billing("Old Fields", "Win.", ()), "__module__": __name__},
)


async def test_a_game_written_to_the_old_protocol_is_hosted(tmp_path):
    hosted = Hosted(OldBlotto(), BlottoPainter())
    assert pickle.loads(pickle.dumps(hosted)).rules.describe({}).name == "Old Fields"
    host = await Host.open(tmp_path / "games.sqlite3", Catalog(hosted))
    await lobby.create(host, ANN, SERVER, None, {})
    await lobby.join(host, BOB, 1)
    for person, troops in ((ANN, "6 4 0"), (BOB, "4 3 3")):
        await mail.receive(host, mail.Letter(person.id, None, f"{troops}\nready", host.now()))
    await turns.advance(host, 1)
    told = "\n".join(notice.text for notice in await posted(host, 1))
    await host.close()
    assert "Old Fields" in told and "6 against 4" in told
