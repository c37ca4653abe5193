"""Fights and secrets, as the people at a Cyborg Rally table see them."""

from random import Random

from engine.host.clocks import REACTION_TIME
from tests.cogs.club import buttons, text
from tests.engine.rally.secrets import disguise


async def face_off(club, options="bets=off"):
    """Plays to the first turn, with everyone side by side and fair game. Returns (attacker, defender)."""
    await club.start("rally", options=options)
    while club.look().match.view().phase != "race":
        await club.move(club.awaited()[0])
    async with club.editing() as edit:
        for racer in edit.match.state.race.racers:
            racer.started, racer.kit, racer.points, racer.full = True, (), (2, 2, 2), (2, 2, 2)
    (attacker,) = club.awaited()
    return attacker, club.bo if attacker is club.ann else club.ann


async def attack(club, attacker):
    offers = await attacker.autocomplete(club.channel, "move", "choice", "attack")
    return await club.slash(attacker, "move", choice=offers[0]["value"])


async def test_a_sleeping_player_is_attacked_three_times_without_anyone_waiting(club):
    attacker, _ = await face_off(club)
    posts = len(club.sent())
    for _ in range(3):
        assert club.awaited() == [attacker]
        async with club.editing() as edit:
            for racer in edit.match.state.race.racers:
                racer.at = 0  # Whatever the last fight knocked back.
        await attack(club, attacker)
    assert len(club.sent()) == posts + 1
    assert text(club.posts()[-1]).count(" against ") == 3


async def test_nothing_public_tells_that_a_defenders_hand_was_empty(club):
    attacker, defender = await face_off(club)
    await club.slash(defender, "move", choice="orders spend nothing")
    before, seen = club.look(), []
    for hand in [(), ("brace", "jab", "nitro")]:
        async with club.editing() as edit:
            edit.loaded = type(before.match).load(before.match.dump())
            edit.match.state.secrets[edit.game.seat_of(defender.id)].hand = hand
        seen.append((text(await attack(club, attacker)), await all_that_is_shown(club, attacker)))
    assert " against " in seen[0][0]
    assert seen[0] == seen[1]


async def test_a_live_defence_pings_the_defender_and_then_falls_back_on_orders(club):
    attacker, defender = await face_off(club, "bets=off defence=live")
    await attack(club, attacker)
    assert club.pings()[-1] == {defender.id}
    assert "Your turn" in text(await club.slash(defender, "games"))
    assert f"Waiting for {defender.name}" in text(await club.slash(attacker, "games"))
    await club.wait(REACTION_TIME + 1)
    assert club.pings()[-1] == {attacker.id}
    assert "standing orders answer" in text(club.posts()[-1])
    assert not any(seat.record.missed_turns for seat in club.game().seats)


async def test_a_live_defender_is_not_woken_in_quiet_hours(club):
    attacker, defender = await face_off(club, "bets=off defence=live")
    await club.slash(defender, "settings", quiet_hours="23-7")
    posts = len(club.sent())
    assert " against " in text(await attack(club, attacker))
    assert len(club.sent()) == posts


async def test_standing_orders_are_shown_and_changed_out_of_turn(club):
    _, defender = await face_off(club)
    panel = (await club.slash(defender, "orders")).response
    posts = len(club.env.http_requests)
    await defender.click(panel, label="Spend in defence")
    await defender.click(panel, label="Nothing")
    assert "Spend in defence" in buttons(panel)
    assert "nothing" in text(panel).lower()
    assert len(club.env.http_requests) == posts + 2


async def all_that_is_shown(club, member):
    results = [
        await club.press(member, "Take turn"),
        await club.press(member, "My seat"),
        await club.slash(member, "board"),
        await club.slash(member, "board", text=True),
        await club.slash(member, "log"),
        await club.slash(member, "export"),
        await club.slash(member, "move", choice="play nothing"),
    ]
    files = [file for result in results for file in result.response.attachments]
    return (
        [text(result) for result in results],
        [(file.description, await file.read()) for file in files],
        [
            await member.autocomplete(club.channel, "move", "choice", typed)
            for typed in ("", "attack", "play")
        ],
    )


async def test_a_rivals_secrets_change_nothing_that_anybody_else_is_shown(club):
    await club.start("rally", 3)
    await club.wait(60)  # Past the lobby's alarm, for which a long test would wait in real time.
    rng, phases = Random(0), []
    while phases.count("race") < 6:
        edit = club.look()
        phases.append(edit.match.view().phase)
        member = club.awaited()[0]
        rival = (edit.game.seat_of(member.id) - 1) % 3
        if phases[-1] != "draft":
            before = [await all_that_is_shown(club, viewer) for viewer in (member, club.admin)]
            async with club.editing() as changed:
                disguise(changed.match.state, rival, rng)
            assert club.look().match.dump() != edit.match.dump()
            assert [await all_that_is_shown(club, viewer) for viewer in (member, club.admin)] == before
            async with club.editing() as restored:
                restored.loaded = edit.match
        await club.move(member)
    assert {"build", "bets"} < set(phases)
