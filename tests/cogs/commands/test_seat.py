"""What a player is shown of their own seat, and what the table is shown of them."""

import json
import re

import pytest

from cogs.ui import story, words
from data import history
from engine.host.clocks import DAY, HOUR, MINUTE, REACTION_TIME
from tests.cogs.club import buttons, selects, text
from tests.cogs.test_rally_table import attack, face_off


async def start_long_game(club, *arguments, **options):
    await club.start(*arguments, **options)
    await club.wait(MINUTE)  # Past the lobby's timer, which simcord would wait for in real time.


async def to_the_race(club, people=2, **options):
    await start_long_game(club, "rally", people, **options)
    while club.look().match.view().phase != "race":
        await club.move(club.awaited()[0])


def pages(club):
    game = club.game()
    return history.story(club.host.db, game.id, 1, game.turns)


async def whole_log(member, card, label):
    """The text of this page, and of each that the button leads to."""
    read = text(card)
    while label in buttons(card):
        await member.click(card, label=label)
        read += text(card)
    return read


async def test_taking_my_seat_back_gives_all_that_i_missed_and_the_rest_is_one_press_away(club):
    await start_long_game(club, options="heap=600")
    await club.turn(club.ann)
    await club.slash(club.ann, "away", days=5)
    for _ in range(20):
        await club.turn(club.bo)
    seat = (await club.press(club.ann, "My seat")).response
    assert "🤖 A stand-in chose: Roll" in text(seat)
    await club.ann.click(seat, label="Take my seat back")
    assert "The seat is yours again" in text(seat)
    assert "🤖 A stand-in chose: Roll" in text(seat)
    await club.ann.click(seat, label="All that I missed")
    missed = await whole_log(club.ann, seat, "Newer")
    assert missed.count("A stand-in chose") == missed.count("Bo takes") == 40
    assert "Take turn" in buttons(seat)


async def test_a_short_recap_needs_no_button_and_the_panel_shows_the_deadline(club):
    await club.start()
    await club.turn(club.ann)
    panel = (await club.press(club.bo, "Take turn")).response
    assert text(panel).count("Ann takes") == 2
    assert "All that I missed" not in buttons(panel)
    assert f"Due <t:{int(club.game().deadline(1))}:R>" in text(panel)


async def test_a_late_press_or_typed_move_says_that_time_ran_out(club):
    await club.start()
    panel = (await club.press(club.ann, "Take turn")).response
    await club.wait(DAY + HOUR)
    assert "time ran out" in text(await club.slash(club.ann, "move", choice="take"))
    await club.ann.click(panel, label="Roll")
    assert "time ran out" in text(panel)


async def test_a_late_defence_says_that_time_ran_out(club):
    attacker, defender = await face_off(club, "bets=off defence=live")
    await attack(club, attacker)
    panel = (await club.press(defender, "Take turn")).response
    await club.wait(REACTION_TIME + 5)
    await defender.click(panel, label="Suggest")
    assert "time ran out" in text(panel)
    assert "Your standing orders chose" in text(panel)


async def test_a_bankrupt_trainer_is_told_so_wherever_they_look(club):
    await start_long_game(club, "derby", 3)
    async with club.editing() as edit:
        edit.match.state.trainers[0].cash = 50
    await club.slash(club.ann, "move", choice="no training walk")
    while 0 not in club.game().standing.out:
        await club.move(club.awaited()[0])
    why = club.game().standing.benched[0]
    assert club.ann.id in club.pings()[-1]
    assert why in text(club.posts()[-1])
    seat = (await club.press(club.ann, "Take turn")).response
    assert why in text(seat)
    assert "Find another game" in buttons(seat)
    assert "You are out" in text(await club.slash(club.ann, "games"))


@pytest.mark.parametrize("ended_by", ["a rival", "the deadline"])
async def test_a_plan_typed_just_after_the_race_is_asked_about(club, ended_by):
    await club.start("derby")
    if ended_by == "a rival":
        receipt = text(await club.slash(club.ann, "move", choice="speed 10 stalk"))
        assert "plan for week 1:** speed +10 ($50). Stalk" in receipt
    await club.move(club.bo)
    if ended_by == "the deadline":
        await club.wait(club.game().deadline(0) - club.now + 2)
    question = (await club.slash(club.ann, "move", choice="no training swoop")).response
    assert "Is this for Week 2" in text(question)
    assert club.ann in club.awaited()
    await club.ann.click(question, label="Play it")
    assert "plan for week 2" in text(question)


async def test_names_follow_a_nickname_and_namesakes_are_told_apart(club):
    await club.start()
    club.env.backend.edit_member(club.guild.id, club.ann.id, {"nick": "bo"})
    await club.turn(club.ann)
    assert "1·bo takes" in text(club.posts()[-1])
    assert "vs 1·bo" in text(await club.slash(club.bo, "games"))
    await club.turn(club.bo)
    await club.ann.user.slash("move", choice="take")
    assert words.names(club.game()) == ["1·bo", "2·Bo"]


async def test_private_events_reach_only_their_seat(club):
    await club.start("derby", options="weeks=3")
    await club.wait(DAY + HOUR)
    game = await club.play_out()
    log = await whole_log(club.ann, (await club.slash(club.ann, "log")).response, "Older")
    assert log.count("Your plan for week") == 3
    assert log.count("A stand-in chose") == 1
    public = [text(await club.slash(club.ann, "replay", share=True)), *map(text, club.posts())]
    public += [json.dumps(sent) for sent in club.sent()]
    public.append(await whole_log(club.cy, (await club.slash(club.cy, "log")).response, "Older"))
    past = (await club.slash(club.cy, "history", game=game.id)).response
    for _ in range(game.turns - 1):
        await club.cy.click(past, label="Next")
        public.append(text(past))
    assert not re.search("Your plan|stand-in chose", "\n".join(public))


async def test_an_open_orders_menu_survives_other_peoples_turns(club):
    await to_the_race(club, options="bets=off")
    menu = (await club.slash(club.ann, "orders")).response
    await club.ann.click(menu, label="Spend in defence")
    for _ in range(2):
        await club.turn(club.awaited()[0])
    await club.ann.click(menu, label="Nothing")
    assert text(menu).startswith("✅ Saved.")


async def test_every_autocomplete_accepts_its_own_shown_names(club):
    for typed in ("", "mum", "UTC+2", "pst"):
        for offer in (await club.ann.autocomplete(club.channel, "settings", "time_zone", typed))[:3]:
            by_name = text(await club.slash(club.ann, "settings", time_zone=offer["name"]))
            assert by_name == text(await club.slash(club.ann, "settings", time_zone=offer["value"]))
            assert "where it is" in by_name
    for offer in (await club.ann.autocomplete(club.channel, "rules", "topic", ""))[::6]:
        by_name = text(await club.slash(club.ann, "rules", topic=offer["name"]))
        assert by_name == text(await club.slash(club.ann, "rules", topic=offer["value"]))
    for key in ("derby", "rally"):
        channel = club.guild.create_text_channel(key)
        (preset, *_) = await club.ann.autocomplete(channel, "play", "preset", "", game=key)
        await club.start(key, channel=channel, preset=preset["name"])
        for step in range(8):
            member, moves = club.awaited(channel)[0], club.game(channel).moves
            offers = await member.autocomplete(channel, "move", "choice", "")
            answer = await club.slash(member, "move", channel, choice=offers[step % len(offers)]["name"])
            assert club.game(channel).moves > moves or "Play it" in buttons(answer.response)
            await club.wait(30)


async def test_an_option_that_cannot_be_read_gets_an_answer(club):
    await club.start()
    answer = await club.slash(club.ann, "handover", member=club.env.create_user("Stranger"))
    assert "not a member of this server" in text(answer)
    club.env.check_errors = False  # simcord notes it, though it is handled.


async def test_commands_are_for_server_installs_only(club):
    (upload,) = [call.json for call in club.env.http_requests if call.method == "PUT"]
    assert all(command["integration_types"] == [0] for command in upload)


async def test_a_rally_round_of_six_fits_the_recap_and_a_text_board_is_never_cut(club):
    await to_the_race(club, 6, preset="Scrapyard")
    for _ in range(6):
        await club.turn(club.awaited()[0])
    (member,) = club.awaited()
    game = club.game()
    number = game.seat_of(member.id)
    panel = text(await club.press(member, "Take turn"))
    missed = [page for page in pages(club) if page.number > game.seats[number].seen[0]]
    lines = [line for page in missed for line in story.lines_of(game, page, number) if not line.is_footnote]
    assert all(line.text.splitlines()[0] in panel for line in lines)

    await club.slash(member, "settings", text_boards=True)
    board = await club.slash(member, "board")
    position = text(board).splitlines()[1:-1]
    panel = (await club.press(member, "Take turn")).response
    assert not panel.attachments
    assert not board.response.attachments
    assert position[-1].startswith("Decks")
    assert "\n".join(position) in text(panel)


async def test_a_text_board_that_does_not_fit_the_panel_is_one_press_away(club, monkeypatch):
    long_board = "word " * 790
    monkeypatch.setattr("cogs.ui.seat.position", lambda *_: long_board[:3900])
    await club.slash(club.ann, "settings", text_boards=True)
    await club.start()
    panel = (await club.press(club.ann, "Take turn")).response
    assert "word" not in text(panel)
    await club.ann.click(panel, label="Board")
    assert text(panel).count("word") == 780
    assert "Take turn" in buttons(panel)


async def test_a_run_of_computers_turns_is_one_post_and_history_has_a_board_for_each(club):
    await start_long_game(club, people=1, computers=3, options="heap=30")
    posts = len(club.sent())
    await club.turn(club.ann)
    assert len(club.sent()) == posts + 1
    assert text(club.posts()[-1]).count(" takes ") == 8
    assert text(club.posts()[-1]).startswith(f"### Pebbles · {pages(club)[1].heading}")
    game = await club.play_out()
    past = (await club.slash(club.ann, "history", game=game.id)).response
    assert len(selects(past)[0]["options"]) == game.turns > len(club.sent())
    await club.ann.select(past, ["3"])
    assert text(past).count(" takes ") == 2
    assert past.attachments


async def test_teams_are_shown_in_the_lobby_the_first_post_the_panel_and_the_podium(club):
    await club.slash(club.ann, "play", game="rally", preset="Doubles", computers=2)
    await club.press(club.bo, "Join")
    assert any("**Teams:**" in text(post) for post in club.posts())
    if club.game().lobby:
        await club.press(club.ann, "Start")
    assert "**Teams:**" in text(club.post_with("Take turn"))
    assert "**Teams:**" in text(await club.press(club.ann, "Take turn"))
    assert "of 2" in text(await club.slash(club.ann, "games"))
    await club.wait(MINUTE)
    await club.play_out()
    last = text(club.posts()[-1])
    assert (last.count("🥇"), last.count("🥈"), last.count("🥉")) == (2, 2, 0)


async def test_rally_seats_go_from_east_to_west(club):
    for member, zone in zip(club.members, ("New York", "Tokyo", "UTC", "Berlin"), strict=False):
        await club.slash(member, "settings", time_zone=zone)
    await club.start("rally", 4)
    assert words.names(club.game()) == ["Bo", "Di", "Cy", "Ann"]


async def test_the_past_keeps_its_names_after_a_handover_and_a_rematch_hides_nothing(club):
    await start_long_game(club, options="heap=20")
    await club.turn(club.ann)
    await club.turn(club.bo)
    await club.slash(club.ann, "handover", member=club.cy)
    await club.press(club.cy, "Take the seat")
    game = await club.play_out()
    await club.press(club.bo, "Rematch")
    log = await whole_log(club.bo, (await club.slash(club.bo, "log")).response, "Older")
    assert log.count("Ann takes") == 2
    assert "Cy takes" in log
    past = (await club.slash(club.bo, "history", game=game.id)).response
    await club.bo.click(past, label="Next")
    assert "Ann takes" in text(past)
    assert "Ann has" in past.attachments[0].description
    assert f"game {game.id}" in text(await club.slash(club.bo, "replay"))
    assert f"Every move and roll of game {game.id}" in text(await club.slash(club.bo, "export"))
