"""How the game stands, for the host."""

from collections import Counter

from engine.core.contract import Standing
from engine.games.rally.rules.damage import KIT_LIMIT
from engine.games.rally.state import State
from engine.games.rally.words import heading

_SOURCES = {"the ball": "ball", "laps": "laps", "fights": "fights", "bets": "bets", "the pit": "pit"}
_NOTE_LIMIT = 40
_DESTROYED = (
    "You are destroyed, and miss your turns until the ball next completes a lap. Then you are rebuilt at the "
    f"line, fully repaired, with {KIT_LIMIT} new cards. You keep your VP."
)
_DESTROYED_FOR_GOOD = (
    "You are destroyed, and the ball is on its last lap, so you will sit out the rest unless every racer is "
    "destroyed. You keep your VP, and any bets still pay."
)


def standing(state: State) -> Standing:
    race, scores = state.race, state.race.scores
    why = _DESTROYED if race.ball_laps + 1 < race.track.laps else _DESTROYED_FOR_GOOD
    return Standing(
        race.round,
        heading(race),
        race.places,
        [f"{score} VP" for score in scores],
        scores,
        race.ending,
        benched={seat: why for seat in range(race.seats) if race.racers[seat].destroyed and not race.ending},
        notes=[_sources(state, seat, score) for seat, score in enumerate(scores)],
    )


def _sources(state: State, seat: int, score: int) -> str:
    """Adds up to the score, which in a team game is the team's."""
    earned: Counter[str] = Counter()
    for member in state.race.members(state.race.racers[seat].team):
        earned.update(state.records[member].vp)
    parts = [(name, earned[source]) for source, name in _SOURCES.items() if earned[source]]
    if head_start := score - earned.total():
        parts.insert(0, ("head start", head_start))
    while len(note := ", ".join(f"{name} {vp}" for name, vp in parts)) > _NOTE_LIMIT:
        parts[-2:] = [("other", parts[-2][1] + parts[-1][1])]
    return note
