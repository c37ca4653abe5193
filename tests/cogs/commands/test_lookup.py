"""/log, /board, /rules and /help."""

import re

import pytest

from engine.registry import GAMES
from tests.cogs.club import buttons, selects, text


async def test_log_pages_through_every_turn(club):
    await club.start(options="heap=60")
    game = await club.play_out()
    page = (await club.slash(club.cy, "log")).response
    headings = text(page).count("###")
    while "Older" in buttons(page):
        await club.cy.click(page, label="Older")
        headings += text(page).count("###")
    assert headings == game.turns > 16
    await club.cy.click(page, label="Newer")
    assert "Older" in buttons(page)


async def test_board_shows_the_picture_or_the_lobby_or_what_to_do(club):
    assert "/play" in text(await club.slash(club.ann, "board"))
    first = (await club.slash(club.ann, "play", game="derby", computers=1)).response
    await club.slash(club.bo, "board")
    assert not buttons(first)
    await club.press(club.ann, "Start")
    board = (await club.slash(club.ann, "board")).response
    assert board.attachments
    await club.ann.click(board, label="Take turn")
    assert "Suggest" in buttons(board)


@pytest.mark.parametrize("key", list(GAMES))
async def test_every_topic_can_be_looked_up(club, key):
    for title, words in GAMES[key].topics.items():
        offers = await club.ann.autocomplete(club.channel, "rules", "topic", title.upper(), game=key)
        assert words in text(await club.slash(club.ann, "rules", topic=offers[0]["value"]))
    page = (await club.slash(club.ann, "rules", game=key)).response
    choice = selects(page)[0]["options"][0]
    await club.ann.select(page, [choice["value"]])
    assert choice["label"] in text(page).splitlines()[0]
    assert "No rule or card" in text(await club.slash(club.ann, "rules", topic="xyzzy"))


async def test_help_names_every_command(club):
    named = set(re.findall(r"`/([\w-]+)", text(await club.slash(club.ann, "help"))))
    assert named == {command.name for command in club.env.bot.tree.get_commands()} - {"help"}
