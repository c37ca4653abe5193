"""What a finished game adds to profiles, records and simulation reports."""

from collections import Counter

from engine.core.contract import Feat, Review
from engine.games.rally.cards import CARDS, PARTS
from engine.games.rally.effects import TRAIT_NAMES, Points
from engine.games.rally.state import State

_TOP_PRICE = max(part.credits for part in PARTS)


def family(points: Points) -> str:
    if max(points) - min(points) <= 1:
        return "Even"
    if points.count(max(points)) > 1:
        return "Two-trait"
    return f"{TRAIT_NAMES[points.index(max(points))]}-led"


def outfit(parts: tuple[str, ...]) -> list[str]:
    """What kind of gear this is, if any."""
    superb = any(CARDS[key].credits == _TOP_PRICE for key in parts)
    return ["Superb part" if superb else "Balanced set"] if parts else []


def review(state: State) -> Review:
    race = state.race
    tags, feats = [], []
    tallies = Counter({f"VP from {source}": 0 for source in ("fights", "laps", "the ball", "bets")})
    for seat in range(race.seats):
        build, record = state.secrets[seat].build, state.records[seat]
        assert build
        kind = family(build.points)
        tags.append(
            {
                "build": [kind],
                "track": [race.track.character],
                "build and track": [f"{kind}, {race.track.character}"],
                "card": [CARDS[key].name for key in record.drafted],
                "card used": [CARDS[key].name for key in record.used],
                "part": [CARDS[key].name for key in build.parts],
                "gear": outfit(build.parts),
                "destroyed": ["yes" if record.wrecked else "no"],
                "side": ["lone" if race.is_lone(seat) else "trio"] if race.teams == "3v1" else [],
            }
        )
        for source, vp in record.vp.items():
            tallies["VP spent in the pit" if vp < 0 else f"VP from {source}"] += abs(vp)
        tallies["Racers destroyed"] += record.wrecked
        vp = race.racers[seat].vp
        bests = (
            ("Hardest hit", record.hardest_hit, f"won by {record.hardest_hit}"),
            ("Longest move", record.longest_move, f"{record.longest_move} distance"),
            ("Most VP", vp, f"{vp} VP"),
        )
        feats += [Feat(seat, title, merit, shown) for title, merit, shown in bests if merit]
    return Review(tags, [told["build"][0] for told in tags], feats, dict(tallies))
