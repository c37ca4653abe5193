"""A whole game for each way of ending. If one changes, raise `rules_version` and record it again."""

import pytest

from engine.core.match import Match
from engine.games.derby import FIRST_DERBY
from engine.games.derby.state import FINAL_WEEK, NONE_SOLVENT, ONE_SOLVENT

GAMES = [
    {
        "seed": "record 0",
        "options": {},
        "turns": [
            [
                "speed 90 custom sprint sprint sprint sprint spare kick likely",
                "speed 80 flat out",
                "stamina 60 flat out",
            ],
            [
                "rest custom sprint sprint sprint sprint spare kick likely",
                "speed 20 flat out",
                "speed 40 late charge",
            ],
            ["speed 10 custom sprint sprint sprint sprint spare kick likely", "speed 20 flat out", None],
        ],
        "ending": ONE_SOLVENT,
        "places": [2, 1, 3],
        "scores": ["$25", "$150", "$0"],
    },
    {
        "seed": "record 13",
        "options": {"budget": "50"},
        "turns": [
            ["speed 10 flat out", "speed 10 flat out"],
            ["speed 10 flat out", "speed 10 steady"],
            ["speed 10 breather", "speed 10 breather"],
            ["speed 10 late charge", "speed 10 steady"],
            ["stamina 15 breather", "speed 10 late charge"],
            ["speed 10 flat out", "speed 10 breather"],
            ["speed 10 flat out", "speed 10 breather"],
            ["speed 10 late charge", "rest steady"],
            ["rest late charge", "rest flat out"],
        ],
        "ending": NONE_SOLVENT,
        "places": [1, 2],
        "scores": ["$100", "$75"],
    },
    {
        "seed": "record 0",
        "options": {"budget": "150", "growth": "10", "handicap": "1000", "weeks": "3"},
        "turns": [
            [
                "speed 10 stamina 30 custom sprint jog jog sprint spare kick likely",
                "speed 10 stamina 30 breather",
                "speed 10 stamina 15 flat out",
                "speed 10 stamina 30 breather",
            ],
            [
                "speed 10 stamina 15 custom sprint jog jog sprint spare kick likely",
                "speed 10 stamina 30 breather",
                "speed 10 stamina 15 flat out",
                "speed 10 stamina 15 flat out",
            ],
            [
                "speed 10 custom sprint jog jog sprint spare kick likely",
                "speed 10 breather",
                "speed 10 stamina 15 steady",
                "speed 10 breather",
            ],
        ],
        "ending": FINAL_WEEK,
        "places": [1, 3, 4, 2],
        "scores": ["$350", "$230", "$80", "$330"],
    },
    {
        "seed": "record 5",
        "options": {"reins": "live", "fees": "flat", "weeks": "none"},
        "turns": [
            ["speed 90", "stamina 120"],
            ["late charge", "run 8"],
            ["same", "same"],
            ["sprint 2", "jog 25"],
            ["jog 10", None],
            ["run 2", None],
            ["rest", "same"],
            ["sprint", "run 4"],
            ["breather", None],
            [None, "jog 5"],
            [None, "run 2"],
            [None, "jog 100"],
        ],
        "ending": ONE_SOLVENT,
        "places": [1, 2],
        "scores": ["$150", "$25"],
    },
]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["ending"])
def test_a_recorded_game_ends_as_it_did(game):
    match, _ = Match.begin(FIRST_DERBY, len(game["places"]), game["options"], game["seed"])
    for answers in game["turns"]:
        assert match.awaited() == [seat for seat, answer in enumerate(answers) if answer]
        for seat in match.awaited():
            match.answer(seat, answers[seat])
    standing = match.standing()
    assert (standing.ending, standing.places, standing.scores) == (
        game["ending"],
        game["places"],
        game["scores"],
    )
