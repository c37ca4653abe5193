"""Every game's messages fit Discord, with the longest and most awkward names."""

from random import Random

import pytest
from engine.host.sitting import Person, Place, Room, Seat, Turn

from cogs.ui import lobby as lobby_ui
from cogs.ui import posts, words
from cogs.ui.panel import Panel
from engine.core.answers import spell
from engine.host import lobby
from engine.registry import GAMES
from tests.cogs.club import components
from tests.engine.conformance import covering, decisions, descend

NAMES = ["*_" * 16, "🐎" * 32, "W" * 32, "<@" * 16, "`" * 32, "/" * 32]


def room_for(case):
    people = [Person(10**18 + n, NAMES[n], "user") for n in range(case.players)]
    room = lobby.open_lobby(case.game, Place(1, 2), people[0], dict(case.options), "tag", 0)
    room.sitting.seats, room.sitting.id, room.sitting.practice = [Seat(p) for p in people], 10**8 - 1, True
    return room


def assert_fits(view):
    class Message:
        components = view.to_components()

    parts = components(Message)
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(parts) <= 40
    assert len(ids) == len(set(ids))
    assert max(map(len, ids)) <= 100
    assert sum(words.length(part["content"]) for part in parts if part["type"] == 10) <= 4000
    for part in parts:
        assert part["type"] != 1 or 1 <= len(part["components"]) <= 5
        assert part["type"] != 2 or 1 <= len(part["label"]) <= 80
        if part["type"] == 3:
            assert 1 <= len(part["options"]) <= 25
            assert all(
                1 <= len(option[key]) <= 100 for option in part["options"] for key in ("label", "value")
            )


@pytest.mark.parametrize("case", [case for key in GAMES for case in covering(key, 1)], ids=str)
async def test_lobbies_panels_and_posts_fit(case):
    sitting, rng = room_for(case).sitting, Random(0)
    assert words.length(lobby_ui.message(sitting)["content"]) <= 2000
    assert_fits(lobby_ui.options_panel(sitting))
    assert len(f"thread:0:{case.key},00,{','.join((sitting.options | sitting.house).values())}") <= 100
    for match, seat, prompt in decisions(case):
        match.stamps[seat] = 9999
        room = Room(sitting, match, 0)
        panel, story = Panel(room, seat, prompt), words.lines_of(match.events, sitting, seat) * 9
        assert_fits(panel.suggesting(match.advise(seat, prompt, "normal", rng)))
        for path, _ in descend(prompt.menu(), rng):
            assert_fits(panel.at(spell(path), "A line of warning. " * 8, recap=story))
        assert words.length(posts.board_text(room, Turn(1, "Heading", match.events * 9, b""), True)) <= 2000
