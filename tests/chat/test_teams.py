"""Several players to a side."""

import pytest

from bot.host.core.pace import DAY
from tests.chat.test_secrecy import everything_others_see
from tests.harness import labels, running, text_of, with_words, words


async def three_against_three(world, **options):
    blue, red = (
        [world.ann, world.player("Al"), world.player("Amy")],
        [world.bob, world.player("Bea"), world.player("Ben")],
    )
    await world.ann.slash("game new", teams="3v3", **options)
    card = world.channel.last_message
    for player in (*blue[1:], *red):
        await player.press(card, labels(card)[player in red])
    return world.channel.threads[-1], blue, red


async def deployed(world, **options):
    thread, blue, red = await three_against_three(world, **options)
    for captain in (blue[0], red[0]):
        await captain.dm("balanced ready")
    return thread, blue, red


async def test_three_against_three_from_the_lobby_to_the_ratings(world):
    thread, (ann, al, amy), red = await three_against_three(world, settings="turn_limit=2")
    assert "Your captain organises" in await al.dm("pincer") and "Your team:" in words(al.card)
    await ann.dm("balanced ready")
    await ann.slash("team assign", member=amy.user, platoons="c and D")
    await red[0].dm("balanced ready")
    assert "C is commanded by Amy. You command B." in await al.dm("c 0904")
    await al.dm("all hill strategic ready")
    assert (await world.table()).orders["blue"] == ("B: 1611 strategic line halt and engage",)
    assert "**B** (7) → Hill" in await amy.dm("clear\nd 0511 ready")
    await world.restart()
    for player in (ann, *red[:2]):
        await player.dm("ready")
    assert (await world.table()).phase.turn == 1 and "for your captain" in await red[1].slash(
        "team cover", member=red[2].user
    )
    await red[0].dm("c 2215")
    await red[0].slash("team cover", member=red[2].user)
    unveiled = await world.unveiled(thread)
    assert all(order in unveiled for order in ("**B** → 1611", "**D** → 0511", "**C** → 2215"))
    assert "for your captain" in await al.slash("game resign")
    for player in (ann, al, amy, *red):
        await player.dm("ready")
    assert with_words(thread, "Victory for 🔵 Blue (Ann, Al and Amy)") and "holds up" in await ann.slash(
        "game verify"
    )
    assert (await amy.slash("leaderboard", game="foxtrot")).text.count("won 1, lost 0") == 3


async def test_nobody_is_on_both_sides_or_crosses_over(world, uma):
    thread, blue, _ = await deployed(world, pace="1 day")
    for _ in range(3):
        for seat in (await world.table()).awaited:
            if seat.user_id != blue[1].user.id:
                await next(p for p in world.players if p.user.id == seat.user_id).dm("ready")
        await world.skip(DAY + 10)
        await world.skip(DAY / 4)
    assert with_words(thread, "The captain takes over") and (await world.table()).phase.turn == 4
    assert "3 turns missed" in await blue[1].slash("profile")
    await uma.slash("umpire substitute", thread, side="red", reason="gone")
    assert "can't hold two seats" in await blue[2].press(thread.last_message, "Take")
    assert "seen another side's secrets" in await blue[1].press(thread.last_message, "Take")


async def test_a_fortress_team_shares_the_draft_and_its_captain_commits(world):
    _, (ann, al, _), (bob, bea, _) = await three_against_three(world, game="fortress")
    assert "need not press Ready" in await al.dm("nationwide ready") and (await world.table()).phase.turn == 0
    await ann.dm("ready")
    await bob.dm("scattered ready")
    assert "You drew" in words(bea.card) and "You drew" not in text_of(al.dms)
    await bea.dm("take Seattle")
    assert "read the warnings" in await bob.dm("ready")
    await bob.dm("ready")
    assert "SEA" in (await world.table()).state.position.rebel_holds


@pytest.mark.parametrize("typed", ["6v6", "0", "many"])
async def test_team_sizes_are_checked(world, typed):
    assert "like `3v3`" in await world.ann.slash("game new", teams=typed)


async def seen_by_others(path, secret):
    async with running(path) as world:
        thread, blue, red = await deployed(world)
        cat = world.player("Cat")
        await cat.slash("game follow", game="1")
        await blue[1].dm(f"{secret} ready")
        own = (await blue[2].dm("show")).text
        return await everything_others_see(world, thread, blue[1], [red[0], red[1], cat]), own


async def test_a_commanders_orders_reach_their_team_and_nobody_else(tmp_path):
    others_one, team_one = await seen_by_others(tmp_path / "one", "b hill")
    others_other, team_other = await seen_by_others(tmp_path / "other", "b 0804 evade")
    assert others_one == others_other and team_one != team_other


async def test_neither_undo_nor_a_caretaker_wipes_a_teammates_orders(world, uma):
    thread, (ann, al, _), _ = await deployed(world)
    await ann.dm("a 0904")
    await al.dm("b 0811 ready")
    assert "only your own changes" in await ann.dm("undo")
    await uma.slash("umpire substitute", thread, side="blue", computer=True, reason="gone")
    table = await world.table()
    assert (
        "B: 0811 tactical line halt and engage" in table.orders["blue"] and table.draft(table.seats[0]).ready
    )


async def test_a_teammates_change_takes_back_the_captains_commitment(world, uma):
    thread, (ann, al, _), _ = await three_against_three(world, game="fortress")
    await uma.slash("umpire pause", thread, reason="x")
    await ann.dm("nationwide ready")
    await al.dm("clear")
    await uma.slash("umpire resume", thread, reason="x")
    assert (await world.table()).step.number == 0
