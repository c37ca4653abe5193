"""What sets the levels, and the plans for balance studies, apart."""

from dataclasses import dataclass, replace

from engine.games.rally.computer.weights import HARD, HARD_CHASE, HARD_DUEL, NORMAL, Weights
from engine.games.rally.effects import Points
from engine.games.rally.view import View


@dataclass(frozen=True)
class Style:
    weights: Weights = NORMAL
    novice: bool = False  # Builds and drafts at random, forgets its cards, and misjudges.
    expert: bool = False  # Reads the track, doubles back, heads for the pit, and times the finish.
    family: str = ""  # Builds the best cyborg of this kind, or with "any", one at random.
    points: Points | None = None  # Builds exactly this.
    trick: str = ""


_HARD = Style(HARD, expert=True)
STYLES = {
    "easy": Style(novice=True),
    "normal": Style(),
    "hard": _HARD,
    "only-fight": replace(_HARD, trick="fight", points=(1, 4, 1)),
    "only-stride": replace(_HARD, trick="stride", points=(0, 4, 2)),
    "only-circle": replace(_HARD, trick="circle", points=(3, 0, 3)),
    "farm-drones": replace(_HARD, trick="farm", points=(1, 4, 1)),
    "stall": replace(_HARD, trick="stall"),
    "never-pass": replace(_HARD, trick="hog"),
    # Traders know each other by this build, which nobody else would choose.
    "trade": replace(_HARD, trick="trade", points=(0, 3, 3)),
    "speed-led": replace(_HARD, family="Speed-led"),
    "strength-led": replace(_HARD, family="Strength-led"),
    "skill-led": replace(_HARD, family="Skill-led"),
    "even": replace(_HARD, family="Even"),
    "superb-part": replace(_HARD, family="Superb part"),
    "balanced-set": replace(_HARD, family="Balanced set"),
    "any-build": replace(_HARD, family="any"),
}


def style_for(level: str, view: View) -> Style:
    style = STYLES[level]
    if style.expert and view.seats == 2:
        return replace(style, weights=HARD_DUEL)
    return replace(style, weights=HARD_CHASE) if style.expert and view.teams == "3v1" else style
