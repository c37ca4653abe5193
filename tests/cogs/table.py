"""Games with a known result, and ways to read what came of them.

In Pebbles each player takes two pebbles a turn. So between two a heap of 3 is a win for the first seat, and
a heap of 4 a tie. Whoever makes no move is not rated, so by default the last seat is left one pebble.
"""

import re

from openskill.models import BradleyTerryFull

from tests.cogs.club import text


async def take_all(club, channel=None):
    while awaited := club.awaited(channel):
        moves = club.game(channel).moves
        answer = await club.slash(awaited[0], "move", channel, choice="take")
        assert club.game(channel).moves > moves, text(answer)
    return club.game(channel).id


async def play(club, *players, heap=None, game="pebbles", channel=None, more=""):
    """Returns the game's number."""
    heap = heap or 2 * len(players) - 1
    await club.start(game, list(players), channel, options=f"heap={heap} {more}")
    return await take_all(club, channel)


async def confirm(club, member, command, label, channel=None, /, **options):
    asked = await club.slash(member, command, channel, **options)
    return await member.click(asked.response, label=label)


async def board(club, asker=None, channel=None, **options):
    """The leaderboard as {name: (rank, rating, wins, games)}."""
    shown = text(await club.slash(asker or club.admin, "leaderboard", channel, text=True, **options))
    rows = re.findall(r"(\d+)\w\w \*\*(.+?)\*\*.* · (\d+)\?? · won (\d+) of (\d+)", shown)
    return {name: tuple(map(int, (rank, *figures))) for rank, name, *figures in rows}


async def points(club, **options):
    return {name: row[1] for name, row in (await board(club, **options)).items()}


def by_openskill(*games):
    """The ratings after these games, each a {"names of a team": place}, from the library alone."""
    model, known = BradleyTerryFull(), {}
    for game in games:
        teams = [[known.get(name) or model.rating(name=name) for name in side.split()] for side in game]
        known |= {one.name: one for team in model.rate(teams, list(game.values())) for one in team}
    return {name: round(1000 + 20 * rating.ordinal()) for name, rating in known.items()}


def download(club, shown):
    (attachment,) = getattr(shown, "response", shown).attachments
    return club.env.backend.cdn.get(attachment.url)


def second_server(club):
    """Its channel, and Ann, Bo and an admin there."""
    owner = club.env.create_user("Owner")
    guild = club.env.create_guild("Elsewhere", owner=owner)
    channel = guild.create_text_channel("games")
    return guild, channel, [guild.add_member(user) for user in (club.ann.user, club.bo.user, owner)]
