"""What a choice promises is what happens: read from its words, and checked by playing it."""

import re
from collections import Counter
from copy import deepcopy
from itertools import product
from random import Random

import pytest

from engine.core.contract import MoveContext, fill
from engine.core.dice import Dice
from engine.core.errors import Refused
from engine.core.match import Match
from engine.core.prompts import read
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.game import RALLY
from engine.games.rally.menus.stops import stops_of
from engine.games.rally.phrases import percent
from tests.engine.rally.rink import BALL_VP, NAMES, SKILL_HIT, VERSION_1, Rink, dice, duel

GAMES = 30


def positions():
    """Every decision in some games of both versions, with the options drawn at random."""
    for number in range(GAMES):
        game, rng = (RALLY, VERSION_1)[number % 2], Random(number)
        options = {option.key: rng.choice(list(option.values)) for option in game.options} | {
            "track": "short"
        }
        match, _ = Match.begin(game, min(rng.choice(game.seats(options)), 4), options, str(number))
        while awaited := match.awaited():
            match.take_events()
            seat, prompt = awaited[0], match.owed(awaited[0])
            yield match, seat, prompt
            level = "random" if rng.random() < 0.15 else "normal"
            match.answer(seat, match.advise(seat, prompt, level, rng).answer, prompt.key)


class Played:
    """A choice, played in a copy of the game as far as the next decision."""

    def __init__(self, match, seat, choice):
        self.before, self.seat = match.state.race, seat
        self.promise = read(choice.detail)
        self.state, context = Match.load(match.dump()).state, MoveContext(Dice("preview"))
        self.state.race.actions += 1  # So that the turn goes on, and nobody else's muddles the result.
        RALLY.apply(self.state, seat, choice.move, context)
        self.race, self.me = self.state.race, self.state.race.racers[seat]
        self.told = "\n".join(event.text for event in context.events)
        self.gained = Counter(self.state.records[seat].vp)
        self.gained.subtract(match.state.records[seat].vp)

    def says(self, pattern):
        return re.search(pattern, self.promise, re.IGNORECASE)


def check_arrival(played, label, seen):
    says, race, seat = played.says, played.race, played.seat
    scored = says(r"you score (\d+) VP")
    assert played.gained["laps"] + played.gained["the ball"] == (int(scored[1]) if scored else 0) or says(
        "scramble"
    )
    assert bool(says("the race ends")) == bool(race.ending) or says("scramble")
    assert bool(says("you pick up the ball")) == (f"{{{seat}}} scoops up" in played.told)
    assert bool(says("you scramble")) == (
        "scramble for the ball" in played.told and played.before.may_catch(seat)
    )
    if not says("scramble"):
        assert race.track.place(played.me.at) in label + played.promise
    if says("you recharge"):
        assert not played.me.spent
    seen.update(found[0] for found in map(says, ("score", "race ends", "pick up", "recharge")) if found)


def check_fight(played, rival, seen):
    says, told = played.says, played.told
    assert played.gained["fights"] == int(says(r"\+(\d) VP")[1])
    if "is destroyed" in told:
        assert says("may be destroyed")
        return
    asked = played.state.asked
    saved = f"{{{rival}}}'s Plating" in told or f"{{{rival}}}'s Sticky Grip" in told
    if saved or (asked and asked.kind == "spoils"):
        return
    fight, *scramble = told.split("scramble for the ball")
    damage = says(r"takes? (\d) damage")
    assert len(re.findall("falls to|left to lose", fight)) == (int(damage[1]) if damage else 0)
    assert bool(says("falls? back")) == ("flying back" in fight)
    parted = "loses the ball" in told and (bool(scramble) or played.race.carrier != played.before.carrier)
    assert bool(says("drops? the ball")) == parted
    seen.update(found[1] for found in map(says, ("(fall)", "(drop)", "(damage)", "(tie)")) if found)


def check_purchase(played, seen):
    before = played.before.racers[played.seat]
    for name, old, new in zip(TRAIT_NAMES, before.points, played.me.points, strict=True):
        assert bool(played.says(f"{name} {old} → {new}")) == (old != new) or played.state.asked.kind != "shop"
    still_shopping = bool(played.state.asked) and played.state.asked.kind == "shop"
    assert bool(played.says("ends your turn")) != still_shopping
    seen["purchase"] += 1


def test_over_random_games_what_a_choice_promises_is_what_happens():
    seen, rng = Counter(), Random(0)
    for match, seat, prompt in positions():
        choices = [choice for choice in prompt.menu().choices if choice.move]
        near_ball = [choice for choice in choices if "the ball" in read(choice.label)]
        for choice in near_ball + rng.sample(choices, min(len(choices), 3)):
            verb = choice.words.split()[0]
            if prompt.key == "cards" and match.state.race.turn is not None:
                check_fight(Played(match, seat, choice), match.view(seat).bout.rival, seen)
            elif verb == "buy":
                check_purchase(Played(match, seat, choice), seen)
            elif verb in ("stop", "stride") or (
                verb == "play" and re.match(r"To [^.]*#", read(choice.detail))
            ):
                check_arrival(Played(match, seat, choice), read(choice.label), seen)
        check_shape(match, prompt)
    assert set(seen) == {
        "score",
        "race ends",
        "pick up",
        "recharge",
        "fall",
        "drop",
        "damage",
        "tie",
        "purchase",
    }


def check_shape(match, prompt):
    """No twins among the stops, and in the newest rules no question with one answer."""
    choices, view = prompt.menu().choices, match.view(match.awaited()[0])
    assert len({read(choice.label) for choice in choices}) == len(choices)
    if prompt.key == "stop":
        stops = [choice for choice in choices if choice.words.startswith("stop ")]
        zones = [view.track.zone(view.me.at + int(choice.words[5:])) for choice in stops]
        costs = [stops_of(view).cards(int(choice.words[5:])) for choice in stops]
        assert len(set(zip(zones, costs, strict=True))) == len(stops)
    if view.rules.skips_idle_choices and prompt.key != "shop":
        assert len(choices) > 1


@pytest.mark.parametrize("build", ["points", "gear"])
def test_no_step_of_a_build_has_one_answer(build):
    menus = [Match.begin(RALLY, 2, {"build": build}, "seed")[0].owed(0).menu()]
    for menu in menus:
        assert len(menu.choices) > 1
        menus += [choice.then() for choice in menu.choices if choice.then]


def test_the_odds_of_a_move_are_those_of_playing_every_roll():
    rink, scored = Rink({"at": 33, "points": (1, 5, 0)}, {}, carrier=0), 0
    for faces in product(range(1, 7), repeat=3):
        rolled = deepcopy(rink).play("move", *faces)
        scored += rolled.offers("stop 7") and rolled.play("stop 7").race.ball_laps
    assert f"score at the line: {percent(scored / 216)}." in rink.detail("move")


def test_a_carrier_who_was_pushed_back_over_the_line_is_promised_nothing_for_it():
    rink = Rink({"at": 38, "laps": 1}, {}, carrier=0)
    rink.race.ball_laps = 1
    assert "line" not in rink.detail("move")
    assert "score" not in rink.detail("stride")
    assert f"42 more distance for {BALL_VP} VP" in rink.text()


def test_a_carrier_is_told_that_finishing_would_lose():
    rink = Rink({"at": 75, "laps": 1}, {"vp": 20}, carrier=0)
    rink.race.ball_laps = 1
    assert "You score 15 VP. The race ends, with you 5 VP behind." in rink.detail("stride")


def test_a_throw_gives_the_odds_of_where_it_goes():
    rink = Rink({"at": 4}, {"at": 9}, {"at": 6}, {}, teams="2v2", carrier=0)
    assert rink.detail("throw forwards").startswith("To a rival 67%, to a teammate 33%.")
    assert [deepcopy(rink).play("throw forwards", face).race.carrier for face in range(1, 7)] == [
        3,
        2,
        2,
        1,
        1,
        1,
    ]


def test_late_cards_promise_no_ball_that_nobody_has_and_no_damage_that_a_staff_prevents():
    rink = duel({"points": (3, 2, 1), "hand": ["haymaker"], "kit": ("staff",)})
    rink.play("attack 2 staff", *dice(7, 17), *dice(6, 20))
    assert rink.detail("stand") == "You lose: +1 VP. You take no damage."


def test_no_card_is_offered_for_a_margin_that_changes_nothing():
    def asked(game):
        rink = duel({"points": (3, 2, 1), "hand": ["burst"]}, game=game)
        return rink.play("attack 2 fists", *dice(7, 21), *dice(6, 20), SKILL_HIT, spare=True).asked

    assert [asked(VERSION_1), asked(RALLY)] == [("cards", 0), ("act", 0)]


def test_a_downgrade_is_sold_as_one():
    rink = Rink({"vp": 9, "points": (4, 1, 1), "parts": ("jets", "claws")}, {"at": 8}, build="gear").play(
        "pit"
    )
    assert "downgrade" in rink.choice("buy casters").label
    assert rink.detail("buy casters").startswith("Speed 4 → 1, Skill 1 → 0. You lose Comet Jets.")


def test_shaking_a_lone_carrier_is_not_offered_or_else_is_called_useless():
    def rink(game):
        return Rink({"hand": ["stomp"]}, {"at": 6}, carrier=1, game=game)

    assert not rink(RALLY).offers("play stomp")
    assert rink(VERSION_1).detail("play stomp").startswith("No use")


def test_a_whip_parts_a_lone_carrier_from_the_ball_only_by_sending_them_back():
    rink = Rink({"at": 6, "kit": ("whip",)}, {"at": 8}, carrier=1)
    assert "knock the ball loose 23%" in rink.detail("attack 2")
    assert "takes a dropped ball straight back" in rink.text("attack 2")


def test_the_attack_panel_shows_the_defenders_kit():
    text = duel({}, {"kit": ("shield", "counter"), "spent": ("counter",)}).text("attack 2")
    assert "Riot Shield, Counterpunch (spent). Riot Shield: +3 to every defence." in text


def test_arriving_at_the_pit_says_how_to_use_it():
    rink = Rink({"at": 35}, {"at": 8}, ball=18)
    assert "to use the pit" in rink.detail("stride")
    assert "begin a turn in its section" in rink.play("stride").text()


def test_a_ball_that_a_rival_stands_beside_is_promised_as_a_scramble():
    assert "You scramble for the ball" in Rink({"at": 6}, {"at": 9}, ball=12).detail("stride")


def test_the_panel_names_the_teams():
    assert "Teams: Ann & Cy (0 VP) against Bo & Di (0 VP)." in Rink({}, {}, {}, {}, teams="2v2").text()


def test_the_last_affordable_purchase_can_be_undone():
    match, _ = Match.begin(RALLY, 2, {}, "seed")
    match.state = Rink({"vp": 3}, {"at": 8}).play("pit").state
    match.take_events()
    match.answer(0, "buy speed")
    match.undo(0)
    assert (match.view().racers[0].vp, match.view().racers[0].points) == (3, (2, 2, 2))


@pytest.mark.parametrize("typed", ["Skill 2, Speed 4", "4/0/2", "speed=4 strength=0 skill=2", "Sprinter"])
def test_a_build_can_be_typed_in_any_order(typed):
    match, _ = Match.begin(RALLY, 2, {}, "seed")
    match.answer(0, typed)
    assert match.view(0).build.points == (4, 0, 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("throw forwards", "do not have the ball"),
        ("attack 2", "in your section"),
        ("pit", "begin a turn"),
        ("play blink", "spent until"),
        ("play vault", "do not hold"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    match, _ = Match.begin(RALLY, 2, {}, "seed")
    with pytest.raises(Refused, match="add up to 7"):
        match.answer(0, "3 3 1")
    match.state = Rink({"at": 8, "kit": ("blink",), "spent": ("blink",)}, {}).state
    with pytest.raises(Refused, match=cause):
        match.answer(0, typed)


def advice(rink, level="normal"):
    return RALLY.choose(RALLY.view(rink.state, 0), rink.prompt(), level, Random(0))


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_slow_carrier_hands_the_ball_to_a_fast_teammate_but_not_the_other_way(level):
    def answer(mine, mates):
        rink = Rink(
            {"at": 8, "points": mine},
            {"at": 27},
            {"at": 9, "points": mates},
            {"at": 27},
            teams="2v2",
            carrier=0,
        )
        return advice(rink, level).answer

    assert answer((0, 6, 0), (4, 0, 2)) == "drop"
    assert answer((4, 0, 2), (0, 6, 0)) == "move"


def test_suggest_teaches_the_rule_behind_its_move():
    suggested = advice(Rink({"kit": ("clock",)}, {}))
    assert (suggested.answer, "gives two" in fill(read(suggested.why), NAMES)) == ("play clock", True)
