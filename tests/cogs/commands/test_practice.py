from engine.host.people import NO_SERVER
from tests.cogs.club import text


async def test_practice_in_a_dm_takes_a_preset_and_is_deleted_with_its_player(club):
    ann, dm = club.ann.user, club.ann.user.dm_channel
    await club.slash(club.ann, "settings", dms=True)
    await ann.slash("practice", game="derby", preset="original")
    game = club.game(dm)
    assert (game.place.guild, game.terms.preset, game.phase) == (NO_SERVER, "Original", "running")
    await club.wait(120)
    assert len(club.sent(dm)) == 1
    assert "Suggest" in str(
        (await ann.click(club.post_with("Take turn", dm), label="Take turn")).response.components
    )
    await ann.click((await ann.slash("forget-me")).response, label="Forget me")
    for table in ("games", "matches", "moves", "members", "results", "seasons"):
        assert await club.host.db.read(f"SELECT * FROM {table}") == []


async def test_a_second_practice_in_a_dm_can_take_the_place_of_the_first(club):
    ann, dm = club.ann.user, club.ann.user.dm_channel
    await ann.slash("practice", game="derby")
    asked = (await ann.slash("practice", game="rally", level="random")).response
    assert "in the middle of **Derby 1**" in text(asked)
    await ann.click(asked, label="End it and start afresh")
    terms = club.game(dm).terms
    assert (terms.key, terms.level, terms.practice) == ("rally", "random", True)
    assert club.host.store.look(1).game.result


async def test_rematch_in_a_dm_starts_at_once(club):
    ann, dm = club.ann.user, club.ann.user.dm_channel
    await ann.slash("practice", game="derby", preset="Original")
    await ann.click((await ann.slash("resign")).response, label="Resign")
    await ann.click(club.post_with("Rematch", dm), label="Rematch")
    game = club.game(dm)
    assert (game.id, game.phase, game.terms.preset) == (2, "running", "Original")


async def test_practice_from_the_hub_is_out_of_sight(club):
    await club.slash(club.admin, "admin hub", channel=club.channel)
    menu = (await club.press(club.ann, "Practice")).response
    await club.ann.click(menu, label="Derby")
    (thread,) = club.channel.threads
    assert club.game(thread).place.private
    assert thread.mention in text(menu)
    assert club.post_with("Take turn", thread)
