"""The real bot on the first release's database, in the server that it was written in."""

import json
import re

import pytest

from cli.main import main
from cogs.commands.base import OLD_CONTROL
from cogs.runtime.actors import BOT
from engine.host import absence, computers, turns, votes
from tests.cogs.club import buttons, text
from tests.released import stock
from tests.released.stock import MANIFEST

GAMES = MANIFEST["games"]


@pytest.fixture
def verified(tmp_path, capsys):
    """Runs `paddock verify`, and returns the seed's hash and the fingerprint that it prints."""

    def run(data):
        (path := tmp_path / "game.json").write_bytes(data)
        assert main(["verify", str(path)]) == 0
        said = capsys.readouterr().out
        assert said.startswith("VERIFIED")
        return re.findall(r"(?:hash|fingerprint): +(\w+)", said)

    return run


async def export(old, label):
    answer = await old.slash(old.admin, "export", game=GAMES[label]["id"])
    (file,) = (answer.response or answer.followups[0]).attachments
    return old.env.backend.cdn.get(file.url)


def test_every_old_export_is_verified(verified):
    over = {label: data for label, data in stock.exports().items() if GAMES[label]["phase"] == "over"}
    assert len(over) == 19
    for label, data in over.items():
        assert verified(data) == [GAMES[label]["seed_hash"], GAMES[label]["fingerprint"]], label


async def test_a_new_export_of_an_old_game_is_the_old_one(old, verified):
    for label, data in stock.exports().items():
        new = await export(old, label)
        assert json.loads(new)["log"] == json.loads(data)["log"], label
        if GAMES[label]["phase"] == "over":
            assert verified(new) == [GAMES[label]["seed_hash"], GAMES[label]["fingerprint"]], label


async def test_standings_are_unchanged_but_that_open_ladders_put_the_established_first(old):
    reordered = 0
    for ladder in MANIFEST["leaderboards"]:
        rows = ladder["rows"]
        if ladder["options"].get("season") != 1:
            rows = sorted(rows, key=lambda row: row["provisional"])
        reordered += rows != ladder["rows"]
        shown = text(await old.slash(old.admin, "leaderboard", text=True, **ladder["options"]))
        assert re.findall(r"\*\*(.+)\*\* · (\d+)(\??) · won (\d+) of (\d+)", shown) == [
            (row["name"], str(row["rating"]), "?" * row["provisional"], str(row["wins"]), str(row["games"]))
            for row in rows
        ]
    assert reordered
    for command in ("records", "champions"):
        assert set(MANIFEST[command].splitlines()) <= set(
            text(await old.slash(old.admin, command)).splitlines()
        )
    for name, profile in MANIFEST["profiles"].items():
        shown = text(await old.slash(old.admin, "profile", member=old.named[name], text=True))
        for fact in re.split(r"\n| · \w+ on this server · ", profile.partition("\n-#")[0]):
            assert fact in shown


async def test_what_was_queued_is_posted_once_and_idle_boards_are_left_alone(old):
    def said(label):
        return "\n".join(text(post) for post in old.posts(old.channels[label])[len(GAMES[label]["posts"]) :])

    def pinged(label):
        users = set().union(*old.pings(old.channels[label]))
        return {name for name, user in MANIFEST["users"].items() if user in users}

    assert not any(old.saved(label).delivery.outbox for label in GAMES)
    for label, game in GAMES.items():
        if game["channel"] != "games":
            assert bool(old.sent(old.channels[label])) == bool(game["queued"]), label
    for words in ("Ray proposes to pause", "Sam offers their seat", "Tess resigns"):
        assert said("derby-posts-queued").count(words) == 1
    assert pinged("derby-posts-queued") == {"Ray", "Sam", "Flo"}
    assert (pinged("rally-parked"), pinged("derby-reminder-queued")) == ({"Ed"}, {"Di"})
    assert "Time is running out" in said("derby-reminder-queued")
    assert GAMES["derby-ending-queued"]["fingerprint"] in said("derby-ending-queued")
    assert said("derby-ending-queued").count(" wins! ") == 1
    assert "Join" in buttons(old.posts(old.channels["lobby-queued"])[-1])
    edited = {int(call.path.split("/")[2]) for call in old.env.http_requests if call.method == "PATCH"}
    assert old.channels["derby-vote"].id not in edited
    await old.wait(old.saved("derby-quiet-hours").due - old.now + 1)
    assert pinged("derby-quiet-hours") == {"Oz"}


async def test_the_buttons_on_old_boards_and_panels_work(old):
    for label, game in stock.games("running").items():
        for name in [] if game["queued"] or old.saved(label).game.pause else list(game["deadlines"])[:1]:
            panel = (await old.press_old(name, label, "Take turn")).response
            assert "Suggest" in buttons(panel), label
    assert "$" in text(await old.press_old("Ann", "derby-paused", "My seat"))
    presses = {
        "rally-mid-turn": "Undo",
        "rally-mid-draft": "Take nothing",
        "derby-mid-week": "Same as last week",
        "derby-mid-race": "Jog",
    }
    for label, button in presses.items():
        panel = GAMES[label]["panel"]
        await old.server.press(panel["owner"], panel, button)
        assert old.saved(label).game.moves > GAMES[label]["moves"], label


async def test_the_buttons_on_old_notices_and_endings_work(old):
    await old.press_old("Hal", "derby-absent", "Take my seat back")
    assert old.saved("derby-absent").game.seats[1].presence == "here"
    await old.press_old("Ida", "rally-asleep", "Take my seat back")
    assert old.saved("rally-asleep").game.asleep_since is None
    await old.press_old("Flo", "rally-offer", "Take the seat")
    assert old.saved("rally-offer").game.seats[1].person.name == "Flo"
    await old.press_old("Cy", "derby-vote", "Agree")
    assert old.saved("derby-vote").game.result.ending == "agreed"

    await old.slash(old.named["Ann"], "vote", old.channels["derby-paused"], motion="resume")
    assert "closed" in text(await old.press_old("Bo", "derby-paused", "Agree"))  # That agreed to the pause.
    assert old.saved("derby-paused").game.pause

    assert "resigned" in text(await old.press_old("Ann", "derby-resigned", "Replay"))
    assert "Season 2" in text(await old.press_old("Ann", "derby-resigned", "Leaderboard"))
    assert OLD_CONTROL not in text(await old.press_old("Ann", "derby-resigned", "Rematch"))
    assert old.game(old.channels["derby-resigned"]).phase == "lobby"


async def test_an_old_lobby_starts_under_the_rules_that_it_was_opened_with(old):
    lobby = GAMES["lobby"]
    message = old.server.messages[lobby["posts"][0]["id"]]

    async def press(name, label):
        """With the id that the button had, as from a client that has yet to see the edit."""
        old.env.backend.messages[old.channels["lobby"].id][message.id].components = lobby["posts"][0][
            "components"
        ]
        return await old.named[name].click(message, label=label)

    await old.server.press("Ann", lobby["panel"], "Remove a computer")
    await press("Cy", "Join")
    await press("Cy", "Leave")
    await press("Ann", "Add computer")
    await press("Ann", "Start")
    edit = old.saved("lobby")
    assert (edit.match.rules_version, edit.game.terms.values) == (1, lobby["options"])
    assert len(edit.game.seats) == 3


def play_to_the_end(edit):
    game = edit.game
    if game.pause:
        votes.resume(edit)
    for number in game.contenders:
        absence.come_back(edit, number)
    game.asleep_since = None
    while game.awaited_seats:
        seat = game.seats[number := game.awaited_seats[0]]
        thought = computers.think(edit.match, number, "easy")
        if seat.is_automatic:
            computers.play(edit, number, thought)
        else:
            turns.answer(edit, seat.user, thought)


async def test_every_running_game_plays_to_its_end_and_is_verified(old, verified):
    assert (await old.play_out(old.channels["derby-posts-queued"])).result
    for label, game in stock.games("running").items():
        channel = old.channels[label]
        if not old.game(channel).pause and (awaited := old.awaited(channel)):
            await old.move(awaited[0], channel)
            assert old.game(channel).moves > game["moves"], label
        with old.env.time_context():  # The rest in one change, since drawing each board would take minutes.
            async with old.host.edit(game["id"], BOT) as edit:
                if not edit.game.result:
                    play_to_the_end(edit)
            await old.host.scheduler.tend(game["id"])
        result = old.game(channel).result
        assert verified(await export(old, label)) == [game["seed_hash"], result.fingerprint], label
        assert result.fingerprint in text(old.posts(channel)[-1])
    unrated = {label: old.saved(label).game.result.why_unrated for label in stock.games("running")}
    assert unrated["derby-no-deadlines"] == "no_deadlines"
    assert unrated["derby-practice"] == "practice"
    assert unrated["derby-handed-over"] is unrated["derby-forgotten-running"] is None
    assert "won" in text(await old.slash(old.admin, "profile", member=old.named["Lu"], text=True))
