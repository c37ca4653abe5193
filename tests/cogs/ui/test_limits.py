"""Every game's messages fit Discord, with the longest and most awkward names."""

from random import Random

import pytest

from cogs.commands import opening
from cogs.ui import lobby as lobby_ui
from cogs.ui import posts, story, words
from cogs.ui import tables as tables_ui
from cogs.ui.controls import picture
from cogs.ui.panel import Panel
from cogs.ui.preface import Preface
from engine.core.answers import spell
from engine.host import lobby, start
from engine.host.edit import GameEdit, Page
from engine.host.people import Person, Place
from engine.host.seats import Seat
from engine.host.terms import Terms
from engine.registry import GAMES
from tests.cogs.club import components
from tests.engine.conformance import covering, decisions, descend

NAMES = ["*_" * 16, "🐎" * 32, "W" * 32, "<@" * 16, "`" * 32, "/" * 32]


def lobby_for(case):
    seats = [Seat(Person(10**18 + n, NAMES[n], "user")) for n in range(case.players)]
    terms = Terms(case.key, case.game.rules_version, dict(case.options), practice=True)
    edit = start.new_game(terms, seats, Place(1, 2), "tag", 0)
    lobby.open_lobby(edit)
    edit.game.id = 10**8 - 1
    return edit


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


def fullest_preface(recap):
    """Two pictures, and a recap and a text board that each need a button."""
    board, hand = (picture(b"", name, "") for name in ("board.png", "hand.png"))
    return Preface("A line of warning. " * 8, recap, position="x" * 4000, board=board, hand=hand)


@pytest.mark.parametrize("case", [case for key in GAMES for case in covering(key, 1)], ids=str)
async def test_lobbies_panels_and_posts_fit(case):
    opened, rng = lobby_for(case), Random(0)
    game = opened.game
    assert words.length(lobby_ui.message(game)["content"]) <= 2000
    assert_fits(lobby_ui.options_panel(game))
    assert_fits(tables_ui.offer([game], opening.pack(game.terms, 5)))
    start.start(opened, "seed")
    for match, seat, prompt in decisions(case):
        match.stamps[seat] = 9999
        edit, page = GameEdit(game, opened.delivery, 0, loaded=match), Page(1, "Heading", match.events * 9)
        panel, recap = Panel(edit, seat, prompt), story.lines_of(game, page, seat)
        assert_fits(panel.proposing("💡 A good move", match.advise(seat, prompt, "normal", rng)))
        for path, _ in descend(prompt.menu(), rng):
            assert_fits(panel.at(spell(path), fullest_preface(recap)))
        assert words.length(posts.board_text(edit, [page], opened.delivery.calls, is_current=True)) <= 2000
