"""What the host relies on, held against every version of every game, and the manual's example.

A game with secrets adds tests/engine/<key>/secrets.py, with `disguise(state, seat, rng)`.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from importlib import import_module
from itertools import pairwise, product
from math import ceil
from pathlib import Path
from random import Random

import pytest

from engine.core.answers import completions, find_move, spell, squash
from engine.core.contract import LEVELS, Ranking, fill
from engine.core.errors import Refused
from engine.core.match import UNDO, Match
from engine.core.options import settle
from engine.core.prompts import ANSWER_LIMIT, read
from engine.registry import GAMES
from render.boards import PAINTERS, board_png, hand_png
from tests import toy
from tests.engine.conformance import (
    EARLIER,
    NAMES,
    NEWEST,
    VERSIONS,
    all_prompts,
    combined,
    covering,
    decisions,
    descend,
    fingerprint,
    offered,
    one_of_each_preset,
    presets,
    random_play,
    recording,
    replay,
)

# Earlier versions had the close look when they were new, and recorded games hold them still.
PRESETS = [case for key in NEWEST for case in presets(key)]
PRESETS += [case for version in EARLIER for case in one_of_each_preset(version)]
CLOSE_LOOK = list(dict.fromkeys(PRESETS + [case for key in NEWEST for case in covering(key, 2)]))
QUICK_LOOK = [case for key in NEWEST for case in combined(key) if case not in CLOSE_LOOK]

each_game = pytest.mark.parametrize("game", VERSIONS.values(), ids=VERSIONS)
each_case = pytest.mark.parametrize("case", CLOSE_LOOK, ids=str)


@pytest.fixture(autouse=True)
def pebbles(monkeypatch):
    monkeypatch.setitem(GAMES, toy.PEBBLES.key, toy.PEBBLES)
    monkeypatch.setitem(PAINTERS, toy.PEBBLES.key, toy.PAINTER)


def shown(text, match):
    """As a player reads it. Naming a seat that is not there raises."""
    return fill(read(text), NAMES[: len(match.stamps)])


@each_game
def test_a_game_describes_itself_within_the_limits(game):
    assert re.fullmatch("[a-z]+", game.key)
    assert 0 < len(game.blurb) <= 100
    assert 0 < len(game.goal) <= 1000
    assert game.presets[0].options == {}
    assert all(0 < len(text) < 3000 and 0 < len(title) <= 100 for title, text in game.topics.items())
    assert not set(game.plans) & set(LEVELS)
    for option in game.options:
        assert 2 <= len(option.values) <= 25
        assert all(option.parse(value) == value and len(text) <= 100 for value, text in option.values.items())
    for preset in game.presets:
        options = settle(game.options, preset.options)
        assert all(game.waits(players, options) > 0 for players in game.seats(options))


@pytest.mark.parametrize("game", NEWEST.values(), ids=NEWEST)
def test_every_version_that_a_match_may_have_begun_in_is_kept(game):
    kept = sorted((old.key, old.rules_version) for old in game.earlier)
    assert kept == [(game.key, version) for version in range(1, game.rules_version)]


def assert_stands_well(match):
    standing, players = match.standing(), len(match.stamps)
    assert len(standing.places) == len(standing.scores) == len(standing.points) == len(match.teams) == players
    assert len(set(zip(match.teams, standing.places, strict=True))) == len(set(match.teams)), (
        "a team is split"
    )
    assert len(standing.notes) in (0, players)
    assert all(len(note) <= 40 for note in standing.notes)
    assert all(seat in range(players) and shown(why, match) for seat, why in standing.benched.items())
    return standing


def assert_ended_well(case, match):
    standing = assert_stands_well(match)
    if case.may_not_end and match.awaited():
        return
    assert standing.ending, "nobody is awaited, yet the game is not over"
    assert not re.search(r"\{\d\}\W* (wins?|won)\b", standing.ending), "only the host knows who has won"
    assert match.turn_ended
    assert not all_prompts(match)
    assert 1 in standing.places
    review = case.game.review(match.state)
    assert len(review.tags) == case.players
    assert len(review.builds) in (0, case.players)
    assert not any(isinstance(labels, str) for tags in review.tags for labels in tags.values())
    assert all(0 <= feat.seat < case.players for feat in review.feats)


@pytest.mark.parametrize("case", QUICK_LOOK, ids=str)
def test_random_play_ends_whatever_options_are_combined(case):
    match = case.begin()
    assert list(random_play(case, match))
    assert_ended_well(case, match)


@each_case
def test_somebody_is_awaited_until_the_game_ends(case):
    *running, last = map(Match.load, recording(case).snapshots)
    for match in running:
        standing = assert_stands_well(match)
        assert standing.ending is None
        assert set(standing.out) <= set(standing.benched), "whoever is out is told why"
        assert not set(match.awaited()) & set(standing.out)
        for seat in range(case.players):
            prompts = match.prompts(seat)
            assert all(prompt.optional for prompt in prompts[1:])
            assert len({prompt.key for prompt in prompts}) == len(prompts)
            assert [prompt.optional for prompt in prompts if prompt.is_orders] in ([], [True])
            assert not any(prompt.optional for prompt in prompts if prompt.is_reaction)
    assert_ended_well(case, last)


@each_case
def test_the_same_seed_and_answers_give_the_same_game_through_json_at_every_step(case):
    recorded = recording(case)
    snapshot = case.begin().dump()
    assert snapshot == recorded.snapshots[0]
    for move, expected in zip(recorded.moves, recorded.snapshots[1:], strict=True):
        match = Match.load(snapshot)
        assert replay(match, move) == move
        snapshot = match.dump()
        assert snapshot == expected


def test_another_process_plays_the_same_games():
    """Python orders a set of strings differently in each process."""
    other = subprocess.run(
        [sys.executable, "-c", "from tests.engine.conformance import fingerprint; print(fingerprint())"],
        env=os.environ | {"PYTHONHASHSEED": "random"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    assert other.stdout.strip() == fingerprint()


@each_case
def test_each_offered_answer_applies_and_is_undone_exactly_or_not_at_all(case):
    for match, seat, prompt in decisions(case):
        menu, snapshot = prompt.menu(), match.dump()
        for path in offered(menu, Random(0)):
            answer = spell(path)
            assert len(answer) <= 100
            assert len(squash(answer)) <= ANSWER_LIMIT
            assert squash(prompt.tidy(answer)) == squash(answer)
            after = Match.load(snapshot)
            move = after.answer(seat, answer.upper(), prompt.key)
            assert move.answer == answer, "two answers are spelt alike"
            assert after.awaited() or after.standing().ending
            if prompt.optional:
                assert not move.rolls
            elif after.can_undo(seat):
                assert prompt.undoable
                assert not move.rolls
                after.undo(seat)
                assert (after.state, after.events, after.drawn) == (match.state, match.events, match.drawn)
        assert match.dump() == snapshot, "looking at a menu changed the game"


@each_case
def test_a_refused_answer_changes_nothing(case):
    for match, seat, prompt in decisions(case):
        before, legal = match.dump(), match.advise(seat, prompt, "random", Random(0)).answer
        attempts = [(seat, text, prompt.key) for text in ("xyzzy", f"{legal} xyzzy", "9" * 200, "{0}'; --")]
        attempts.append((seat, legal, "nosuch"))
        attempts += [
            (other, legal, prompt.key)
            for other in range(case.players)
            if prompt.key not in [theirs.key for theirs in match.prompts(other)]
        ]
        for attempt in attempts:
            with pytest.raises(Refused) as refusal:
                match.answer(*attempt)
            assert "xyzzy" not in str(refusal.value), "typed text would be shown as the bot's own"
            assert match.dump() == before


@each_case
def test_menus_fit_a_discord_message(case):
    for match, _, prompt in decisions(case):
        assert re.fullmatch("[a-z]{1,8}", prompt.key)
        assert 0 < len(shown(prompt.title, match)) <= 80
        for _, menu in descend(prompt.menu(), Random(0)):
            assert_menu_fits(menu, match)


def assert_menu_fits(menu, match):
    choices = menu.choices
    assert len({squash(choice.words) for choice in choices}) == len(choices) > 0
    for choice in choices:
        label, detail = shown(choice.label, match), shown(choice.detail, match)
        assert re.fullmatch("[a-z0-9 ]*", choice.words)
        assert (choice.move is None) != (choice.then is None)
        assert choice.words or choice.then is None
        assert 0 < len(label) <= (100 if choice.group else 80)
        assert "**" not in label
        assert len(shown(choice.summary, match)) <= 100
        if choice.group:
            assert len(detail) <= 100, detail
            assert "**" not in detail
    buttons = [choice for choice in choices if not choice.group]
    groups = Counter(choice.group for choice in choices if choice.group)
    assert len(buttons) <= 8
    assert sum(ceil(size / 25) for size in groups.values()) <= 4
    assert len(shown(menu.text, match)) + sum(len(shown(button.detail, match)) for button in buttons) < 2000


@each_case
def test_the_story_and_the_position_fit_a_discord_message(case):
    game, snapshots = case.game, recording(case).snapshots
    for at, match in enumerate(map(Match.load, snapshots)):
        if match.turn_ended:
            assert (
                sum(len(shown(event.text, match)) + 1 for event in match.events if event.seat is None) < 2000
            )
            assert 0 < len(shown(game.describe(match.view()), match)) < 2500
            assert len(shown(match.heading, match)) <= 100
            assert len(shown(game.secrets(match.view(at % case.players)), match)) < 1500


@each_case
def test_every_computer_gives_a_legal_answer_and_gives_it_again(case):
    rng = Random(str(case))
    for match, seat, prompt in decisions(case):
        before = match.dump()
        for level in ("easy", "normal", rng.choice(["hard", rng.choice(["hard", *case.game.plans])])):
            advice = match.advise(seat, prompt, level, Random(1))
            assert find_move(prompt.menu(), advice.answer), f"{level}: {advice.answer}"
            assert match.advise(seat, prompt, level, Random(1)).answer == advice.answer
            assert level != "normal" or 0 < len(shown(advice.why, match)) <= 300
        assert match.dump() == before, "thinking changed the game"


@pytest.mark.parametrize("case", [one_of_each_preset(version)[-1] for version in VERSIONS], ids=str)
def test_words_and_pictures_take_the_hosts_ranking_and_leave_the_game_alone(case):
    snapshots = recording(case).snapshots
    for snapshot, is_final in product(
        (snapshots[0], snapshots[len(snapshots) // 2], snapshots[-1]), (False, True)
    ):
        match = Match.load(snapshot)
        places = match.standing().places
        leader = places.index(1)
        leader_last = [case.players if seat == leader else place for seat, place in enumerate(places)]
        for ranking in (leader_last, [])[: 1 + is_final]:  # A game that was abandoned has no places.
            view = case.game.ranked(match.view(), Ranking(ranking, [leader], is_final))
            assert shown(case.game.describe(view), match)
            assert board_png(case.key, view, NAMES[: case.players])
        assert match.dump() == snapshot


def has_secrets(case):
    return Path(__file__).with_name(case.key).joinpath("secrets.py").exists()


@pytest.mark.parametrize("case", [case for case in PRESETS if not has_secrets(case)], ids=str)
def test_a_game_without_a_disguise_has_no_secrets(case):
    told = {case.game.secrets(Match.load(snapshot).view(0)) for snapshot in recording(case).snapshots}
    assert len(told) == 1, f"what a seat alone knows changes, so write tests/engine/{case.key}/secrets.py"


each_secret_case = pytest.mark.parametrize("case", list(filter(has_secrets, CLOSE_LOOK)), ids=str)


def disguised(match, *seats):
    twin = Match.load(match.dump())
    for seat in seats:
        import_module(f"tests.engine.{match.key}.secrets").disguise(twin.state, seat, Random(seat))
    return twin


def rivals_disguised(match, seat):
    return disguised(match, *(rival for rival in range(len(match.stamps)) if rival != seat))


def seen_by_all(match):
    view = match.view()
    titles = [match.owed(seat).title for seat in match.awaited()]
    return view, match.game.describe(view), match.standing(), match.awaited(), titles


def seen_by(match, seat):
    view = match.view(seat)
    seen = [view, match.game.describe(view), match.game.secrets(view)]
    for prompt in match.prompts(seat):
        advice, top = match.advise(seat, prompt, "normal", Random(0)), prompt.menu()
        seen += [prompt.key, prompt.title, prompt.hint, advice.answer, read(advice.why)]
        seen += [prompt.explain(prompt.tidy(f"{advice.answer} {wrong}")) for wrong in ("xyzzy", "999")]
        seen += map(spell, completions(top, "", advice.answer, 25))
        for _, menu in descend(top, Random(0)):
            seen.append(read(menu.text))
            seen += [
                (c.words, read(c.label), read(c.detail), read(c.summary), c.group, c.tone)
                for c in menu.choices
            ]
    return seen


@each_secret_case
def test_a_rivals_secrets_change_nothing_that_others_see(case):
    for match, seat, _ in decisions(case):
        public, own = seen_by_all(match), seen_by(match, seat)
        twin = rivals_disguised(match, seat)
        assert seen_by(twin, seat) == own
        assert seen_by_all(twin) == public
        twin = disguised(match, seat)
        assert seen_by_all(twin) == public
        assert all(twin.view(rival) == match.view(rival) for rival in range(case.players) if rival != seat)


@each_secret_case
def test_a_move_that_can_be_undone_shows_no_secret(case):
    recorded = recording(case)
    for move, (before, after) in zip(recorded.moves, pairwise(recorded.snapshots), strict=True):
        match = Match.load(after)
        if match.can_undo(move.seat) and move.prompt != UNDO:
            twin = rivals_disguised(Match.load(before), move.seat)
            replay(twin, move)
            assert twin.view(move.seat) == match.view(move.seat), f"{move} needs context.reveal()"


def secret_moment(case):
    """A position, and the same with seat 0's secrets changed so that seat 0 can tell."""
    *running, _ = recording(case).snapshots
    for match in map(Match.load, running[len(running) // 2 :] + running):
        twin = disguised(match, 0)
        if case.game.secrets(twin.view(0)) != case.game.secrets(match.view(0)):
            return match, twin
    pytest.fail("The disguise never changed what its own seat sees, so the checks on secrets prove nothing.")


@pytest.mark.parametrize("case", list(filter(has_secrets, PRESETS)), ids=str)
def test_a_rivals_secrets_change_no_picture(case):
    def pictures(match):
        names = NAMES[: case.players]
        return board_png(case.key, match.view(), names), hand_png(case.key, match.view(1), names)

    match, twin = secret_moment(case)
    assert pictures(twin) == pictures(match)
