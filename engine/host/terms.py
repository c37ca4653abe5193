"""What players agree to when they sit down: the rules, their options, the pace and the stakes."""

from hashlib import blake2b
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.core.answers import squash
from engine.core.contract import AnyGame
from engine.core.errors import Refused
from engine.core.options import Option, Options, settle
from engine.host.clocks import DAY, HOUR, MINUTE, NO_QUIET_HOURS, Hours
from engine.host.people import Person
from engine.registry import GAMES, find_rules, rules

TURN_SECONDS = {
    "day": DAY,
    "live": 2 * MINUTE,
    "quick": 10 * MINUTE,
    "brisk": 8 * HOUR,
    "relaxed": 3 * DAY,
    "none": None,
}
PACE = Option(
    "pace",
    "Pace",
    {
        "day": "24 hours a turn",
        "live": "2 minutes a turn",
        "quick": "10 minutes a turn",
        "brisk": "8 hours a turn",
        "relaxed": "3 days a turn",
        "none": "No deadlines",
    },
)
RATED = Option("rated", "Rated", {"yes": "Counts on the leaderboard", "no": "A friendly game"})
LEVEL = Option(
    "level",
    "Computers",
    {
        "normal": "Play sensibly",
        "easy": "Go gently on a newcomer",
        "hard": "Play to win",
        "random": "Do anything legal",
    },
)
HOST_OPTIONS = (PACE, RATED, LEVEL)

Unrated = Literal["friendly", "practice", "no_deadlines", "no_contest", "abandoned", "seed_shown"]


class Terms(Struct, frozen=True):
    key: str
    rules_version: int
    options: dict[str, str]  # The game's.
    pace: str = PACE.default
    rated: bool = True
    level: str = LEVEL.default
    practice: bool = False
    locked: bool = False  # Nobody may change them in the lobby.
    tournament: int | None = None  # Its tables cannot be voted away or handed over.

    @classmethod
    def standard(cls, game: AnyGame) -> "Terms":
        return cls(game.key, game.rules_version, settle(game.options, {}))

    @property
    def game(self) -> AnyGame:
        return rules(self.key, self.rules_version)

    @property
    def title(self) -> str:
        """Safe for a game that this Paddock lacks."""
        return GAMES[self.key].title if self.key in GAMES else self.key

    @property
    def has_rules(self) -> bool:
        """If this Paddock lacks them the game cannot be played, but it can be listed, left and ended."""
        return find_rules(self.key, self.rules_version) is not None

    @property
    def game_options(self) -> dict[str, str]:
        """An option that the rules have gained since has its default."""
        return self.options | {
            option.key: option.default for option in self.game.options if option.key not in self.options
        }

    @property
    def values(self) -> dict[str, str]:
        """Of every option: the game's, then the host's."""
        return self.game_options | {
            "pace": self.pace,
            "rated": "yes" if self.rated else "no",
            "level": self.level,
        }

    @property
    def preset(self) -> str | None:
        if not self.has_rules:
            return None
        game, chosen = self.game, self.game_options
        return next((p.label for p in game.presets if settle(game.options, p.options) == chosen), None)

    @property
    def seats(self) -> range:
        return self.game.seats(self.game_options)

    @property
    def is_live(self) -> bool:
        """Whether it is played at one sitting."""
        return (TURN_SECONDS[self.pace] or HOUR) < HOUR

    @property
    def why_unrated(self) -> Unrated | None:
        if self.practice:
            return "practice"
        if not self.rated:
            return "friendly"
        return None if TURN_SECONDS[self.pace] else "no_deadlines"  # A loser could just stop.

    @property
    def digest(self) -> str:
        return blake2b(msgspec.json.encode(self, order="sorted"), digest_size=4).hexdigest()

    def hours_of(self, person: Person) -> Hours:
        return NO_QUIET_HOURS if self.is_live else person.preferences.hours

    def with_options(self, chosen: Options) -> "Terms":
        """Changes any of the game's options and the host's."""
        typed = {squash(key): value for key, value in chosen.items()}
        values = settle([*self.game.options, *HOST_OPTIONS], self.values | typed)
        pace, rated, level = (values.pop(option.key) for option in HOST_OPTIONS)
        return replace(self, options=values, pace=pace, rated=rated == "yes", level=level)

    def under(self, rules: AnyGame) -> "Terms":
        """For a rematch: the same pace and stakes, and the same options as far as those rules have them."""
        if rules.rules_version == self.rules_version:
            return replace(self, locked=False, tournament=None)
        newest = replace(
            Terms.standard(rules), pace=self.pace, rated=self.rated, level=self.level, practice=self.practice
        )
        return (
            newest.with_preset(self.preset)
            if self.preset and any(p.label == self.preset for p in rules.presets)
            else newest
        )

    def with_preset(self, label: str) -> "Terms":
        game = self.game
        preset = next((preset for preset in game.presets if squash(preset.label) == squash(label)), None)
        if preset is None:
            raise Refused(f"{game.title}'s presets are: {', '.join(known.label for known in game.presets)}.")
        return self.with_options(settle(game.options, preset.options))
