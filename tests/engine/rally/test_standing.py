"""What the host is told, and how words follow its ranking."""

import pytest

from engine.core.contract import Ranking, fill
from engine.games.rally.game import RALLY
from tests.engine.rally.rink import BALL_VP, LAP_VP, NAMES, SKILL_HIT, Rink, duel, fight

WRECK = {"points": (0, 0, 0), "full": (2, 2, 2), "destroyed": True}


def won_by_ann():
    rink = Rink({"at": 75, "laps": 1}, {"at": 27}, carrier=0)
    rink.race.ball_laps = 1
    return rink.play("stride")


def described(rink, ranking):
    return fill(RALLY.describe(RALLY.ranked(RALLY.view(rink.state, None), ranking)), NAMES)


def test_neither_the_story_nor_the_ending_names_a_winner():
    rink = won_by_ann()
    assert "win" not in rink.told + RALLY.standing(rink.state).ending


def test_words_follow_the_hosts_places():
    text = described(won_by_ann(), Ranking([2, 1], resigned=[0], is_final=True))
    assert ("Bo wins" in text, "Ann (resigned): 2nd" in text, "Ann wins" in text) == (True, True, False)


def test_nobody_wins_an_abandoned_game():
    assert described(duel(), Ranking([], resigned=[], is_final=True)).startswith("Finished. Nobody wins.")


def test_a_resigned_seat_is_marked_during_play():
    text = described(duel(), Ranking([1, 2], resigned=[1], is_final=False))
    assert ("Bo (resigned)" in text, "wins" in text) == (True, False)


def test_notes_give_vp_by_source():
    assert RALLY.standing(won_by_ann().state).notes == [f"ball {BALL_VP}, laps {LAP_VP}", ""]


def test_a_teams_note_adds_up_to_its_score_in_40_characters():
    rink = Rink({}, {"vp": 30}, {"vp": 15}, {}, teams="3v1")
    rink.state.records[1].vp, rink.state.records[2].vp = (
        {"the ball": 12, "laps": 18},
        {"fights": 12, "bets": 3},
    )
    standing = RALLY.standing(rink.state)
    assert sum(int(part.split()[-1]) for part in standing.notes[3].split(", ")) == standing.points[3]
    assert len(standing.notes[3]) <= 40


@pytest.mark.parametrize(("ball_laps", "next_up"), [(0, "rebuilt"), (1, "sit out the rest")])
def test_a_destroyed_racer_is_told_what_comes_next(ball_laps, next_up):
    rink = duel({}, WRECK)
    rink.race.ball_laps = ball_laps
    benched = RALLY.standing(rink.state).benched
    assert list(benched) == [1]
    assert next_up in benched[1]


def test_a_rounds_last_turn_is_headed_by_that_round():
    rink = duel().play("end").play("end")
    assert (rink.table.heading, RALLY.standing(rink.state).heading) == (
        "Round 1",
        "Round 2 · ball on lap 1 of 2",
    )


def test_a_fight_leads_with_what_it_scored_and_its_dice_are_small_print():
    rink = duel().play("attack 2 fists", *fight(3), SKILL_HIT)
    story = [fill(event.text, NAMES) for event in rink.table.events if not event.is_footnote]
    assert story == ["**Ann batters Bo** (+2 and +1 VP).", "Bo's Skill falls to 1."]
    assert "Attack 29 (" in rink.told


def test_the_words_give_every_section_and_each_racers_kit():
    rink = duel({}, {"kit": ("axe", "blink"), "spent": ("blink",), "full": (3, 2, 2)}, drones="on")
    text = fill(RALLY.describe(RALLY.view(rink.state, None)), NAMES)
    for shown in (
        "Axe, Blink (spent)",
        "Speed 2 of 3",
        "Enforcer 4 (drone)",
        "#2 Hairpin 2/4",
        "#8 Straight 10",
    ):
        assert shown in text
