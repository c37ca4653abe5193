"""Posts, panels and typed moves, and every kind of wrong input."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from cogs.runtime.pacer import PressLimit
from cogs.ui import words
from data import history
from tests.cogs.club import buttons, text


async def snapshot(club):
    return club.look().match.dump()


async def forge(club, member, custom_id):
    data = {"custom_id": custom_id, "component_type": 2}
    return await member._dispatch_interaction(3, club.channel, data, source_message_id=club.posts()[-1].id)


async def test_each_board_pings_exactly_those_awaited(club):
    await club.start(people=3)
    await club.turn(club.ann)
    await club.turn(club.bo)
    assert club.pings() == [{club.ann.id}, {club.bo.id}, {club.cy.id}]
    assert [list(buttons(post)) for post in club.posts()] == [[], [], [], ["Take turn", "My seat"]]


async def test_a_secret_answer_only_ticks_the_player_off_and_can_be_changed(club):
    await club.start("derby", options="budget=open growth=open")
    await club.slash(club.ann, "move", choice="speed 40 flat out")
    assert len(club.sent()) == 1
    assert "✅ Ann" in text(club.posts()[-1])
    assert "40" not in text(await club.press(club.bo, "My seat")).replace(str(club.bo.id), "").split("👉")[0]
    assert "40" in text(await club.press(club.ann, "My seat"))
    await club.slash(club.ann, "move", choice="speed 70 flat out")
    await club.move(club.bo)
    assert "+70" in text(club.posts()[-1])


async def test_requests_to_discord(club):
    async def cost(step):
        before = len(club.env.http_requests)
        await step
        return len(club.env.http_requests) - before

    await club.start("derby")
    assert await cost(club.press(club.ann, "Take turn")) == 1
    assert await cost(club.slash(club.ann, "move", choice="rest flat out")) == 2
    assert await cost(club.slash(club.bo, "move", choice="rest flat out")) == 3


async def test_autocomplete_offers_complete_legal_answers_to_the_awaited_only(club):
    async def offers(member, typed):
        return [
            choice["value"] for choice in await member.autocomplete(club.channel, "move", "choice", typed)
        ]

    assert await offers(club.ann, "") == []
    await club.start("derby")
    everything, begun = await offers(club.ann, ""), await offers(club.ann, "Stamina 3")
    assert begun
    assert all(answer.startswith("stamina 30") for answer in begun)
    for answer in everything + begun:
        club.look().match.answer(0, answer)
    assert await offers(club.cy, "") == []
    await club.move(club.ann)
    assert await offers(club.ann, "") == []


@pytest.mark.parametrize(
    ("who", "choice", "cause"),
    [
        ("bo", "take", "not waiting for you"),
        ("cy", "take", "no seat"),
        ("ann", "steal", "Begin with: `take`, `roll`"),
        ("ann", "take take", "not a legal answer"),
        ("ann", "@everyone'; DROP TABLE games", "not a legal answer"),
        ("ann", "???", "not a legal answer"),
    ],
)
async def test_a_wrong_typed_move_changes_nothing(club, who, choice, cause):
    await club.start()
    before = await snapshot(club)
    result = await club.slash(getattr(club, who), "move", choice=choice)
    assert result.ephemeral
    assert cause in text(result)
    assert await snapshot(club) == before


async def test_a_malformed_control_changes_nothing(club):
    await club.start()
    before = await snapshot(club)
    for custom_id in [
        "",
        "do",
        "do:x:",
        "do:1:",
        "do:1:0:act:steal",
        "do:9:0:act:take",
        "zz:1:",
        "aye:1:x",
        "accept:1:9",
        "older:1:-1",
        "thread:0:derby",
    ]:
        result = await forge(club, club.ann, custom_id)
        assert result.ephemeral
        assert "went wrong" not in text(result)
    assert "no seat" in text(await forge(club, club.cy, "do:1:0:act:take"))
    assert await snapshot(club) == before


async def test_another_servers_game_is_reached_only_by_a_player_who_can_still_see_it(club):
    await club.start()
    elsewhere = club.env.create_guild()
    channel = elsewhere.create_text_channel("games")
    ann, cy = (elsewhere.add_member(member.user) for member in (club.ann, club.cy))
    lobby = (await ann.slash(channel, "play", game="derby")).response

    async def press(member, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return text(await member._dispatch_interaction(3, channel, data, source_message_id=lobby.id))

    assert "no such game" in await press(cy, "do:1:0:act:take")
    assert "40 left" in await press(ann, "turn:1:")
    await club.set_permissions(club.ann, view_channel=True)
    assert "no such game" in await press(ann, "do:1:0:act:take")
    assert club.look().match.state.left == 40


async def test_simultaneous_answers_all_count_and_a_repeated_one_counts_once(club):
    await club.start("derby", 3)
    stamps = club.look().match.stamps
    presses = []
    club.env.bot.add_listener(record := _recorder(presses), "on_interaction")
    for member in (club.ann, club.bo, club.cy, club.ann):
        await club.press(member, "My seat")
    club.env.bot.remove_listener(record, "on_interaction")
    router = club.env.bot.get_cog("Router")
    for press in presses:
        press.data = {"custom_id": f"do:1:{stamps[0]}:plan:restflatout"}
        press._cs_response = _Silent()
    with club.env._bot_scope():
        handled = asyncio.gather(*(router.on_interaction(press) for press in presses))
    await handled
    await club.env.settle()
    assert [move.seat for move in history.moves(club.host.db, 1)[1:]] == [0, 1, 2]
    assert [press.response.answers for press in presses] == [1, 1, 1, 1]
    assert club.look().match.standing().round == 2


def _recorder(presses):
    async def record(interaction):
        presses.append(interaction)

    return record


class _Silent:
    """Counts answers. The simulator sends one interaction at a time, so these are replayed together."""

    answers = 0

    def is_done(self):
        return False

    async def send_message(self, *_, ephemeral, **__):
        assert ephemeral
        self.answers += 1


async def test_a_move_is_on_disk_before_it_is_confirmed(club, monkeypatch):
    await club.start()
    on_disk, send = [], discord.InteractionResponse.send_message

    async def look_then_send(*args, **kwargs):
        with closing(sqlite3.connect(club.config.database)) as other:
            on_disk.append(other.execute("SELECT count(*) FROM moves").fetchone()[0])
        return await send(*args, **kwargs)

    monkeypatch.setattr(discord.InteractionResponse, "send_message", look_then_send)
    await club.slash(club.ann, "move", choice="take")
    assert on_disk == [2]  # The set-up, and the move.


async def test_undo_takes_back_a_move_even_after_a_restart(club):
    await club.start()
    panel = (await club.press(club.ann, "Take turn")).response
    assert "Undo" not in buttons(panel)
    await club.ann.click(panel, label="Take one")
    await club.restart()
    await club.ann.click(panel, label="Undo")
    assert "40 left" in text(panel)
    assert "takes 1" not in text(panel)


async def test_a_name_stays_text(club):
    sly = club.member("sly", nick="@everyone **[x](https://e.com)**")
    club.members.append(sly)
    await club.start(people=[sly, club.ann])
    await club.turn(sly)
    said = "\n".join(text(post) for post in club.posts())
    assert words.safe("@everyone **[x](https://e.com)**") in said
    assert not any(raw in said for raw in ("@everyone", "https://", "](", "**[x"))
    assert all(sent["allowed_mentions"]["parse"] == [] for sent in club.sent())


async def test_presses_past_the_limit_are_refused(club):
    club.host.presses = PressLimit(per_second=1)
    refused = ["too fast" in text(await club.slash(club.ann, "help")) for _ in range(11)]
    assert refused == [False] * 10 + [True]
    assert "too fast" not in text(await club.slash(club.bo, "help"))


async def test_changes_of_mind_are_limited_in_each_turn(club, monkeypatch):
    monkeypatch.setattr("engine.host.turns.CHANGES_A_TURN", 2)
    await club.start("derby")
    for _ in range(2):
        told = [text(await club.slash(club.ann, "move", choice="rest flat out")) for _ in range(4)]
        assert ["no more" in answer for answer in told] == [False, False, False, True]
        await club.move(club.bo)
        await club.wait(60)  # Or Ann would be asked which week she means.
