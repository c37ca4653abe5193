"""Draws the pictures in docs/images again, from real games: python -m benchmarks.pictures"""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from random import Random

from benchmarks.views import public_views
from cogs.ui.tournaments import standings
from engine.club.tournaments import entries, progress
from engine.club.tournaments.hosted import HostedTournament
from engine.club.tournaments.model import Tournament
from engine.club.tournaments.terms import settle_terms
from engine.core.match import Match
from engine.games.derby.view import View
from engine.games.rally.cards import CARDS
from engine.games.rally.view import View as RallyView
from engine.host.people import Person
from engine.host.terms import Terms
from engine.registry import GAMES
from render.animation import EXTENSION, motion
from render.boards import board_png, hand_png
from render.standings.tournament import tournament_png

IMAGES = Path(__file__).parent.parent / "docs" / "images"
STABLES = ("Clover Hill", "Nightjar", "Silver Birch", "Foxglove")
RACERS = ("Voltage", "Rust Bucket", "Nightshade", "Gearjammer")


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name, picture in chain(_derby(), _rally(), _tournament()):
        (IMAGES / name).write_bytes(picture)
        print(f"{name}: {len(picture) // 1000} KB")


def _derby() -> Iterator[tuple[str, bytes]]:
    games = (public_views("derby", 4, str(seed), {}, "normal") for seed in count())
    view = next(view for views in games for view in views if _shows_everything(view))
    yield "derby-board.png", board_png("derby", view, STABLES)
    yield f"derby-race.{EXTENSION}", motion("derby", view, STABLES)
    games = (public_views("derby", 3, str(seed), {"reins": "live"}, "random") for seed in count())
    view = next(view for views in games for view in views if _in_mid_race(view))
    yield "derby-live.png", board_png("derby", view, STABLES[:3])


def _in_mid_race(view: View) -> bool:
    runners = view.race.runners if view.race and view.phase == "racing" else []
    return len(runners) == 3 and all(0.5 < runner.covered / view.week.distance < 0.9 for runner in runners)


def _shows_everything(view: View) -> bool:
    """A full field in which a slipstream beat a duel, with soft going to come."""
    race = view.race
    if race is None or race.week < 3 or not view.week.is_soft or any(stable.out for stable in view.stables):
        return False
    fortunes = [runner.fortune for runner in sorted(race.runners, key=lambda runner: runner.place or 0)]
    return fortunes[0] == "slipstream" and {"duel", "no help"} <= set(fortunes)


def _rally() -> Iterator[tuple[str, bytes]]:
    games = (public_views("rally", 4, str(seed), {"drones": "on"}) for seed in count())
    view = next(view for views in games for view in views if _in_full_swing(view))
    yield "rally-board.png", board_png("rally", view, RACERS)
    hands = (hand_png("rally", own, RACERS) for own in _own_views() if _holds_a_bit_of_everything(own))
    yield "rally-hand.png", next(filter(None, hands))


def _own_views() -> Iterator[RallyView]:
    for seed in count():
        match, _ = Match.begin(GAMES["rally"], len(RACERS), {}, str(seed))
        rng = Random(seed)
        while awaited := match.awaited():
            seat = awaited[0]
            yield match.view(seat)
            match.answer(seat, match.advise(seat, match.prompts(seat)[0], "normal", rng).answer)


def _holds_a_bit_of_everything(view: RallyView) -> bool:
    cards = [CARDS[key] for key in {*view.hand, *view.me.kit}]
    return (
        len(cards) == 6
        and len({card.kind for card in cards}) == 5
        and len({card.trait for card in cards}) == 4
    )


def _in_full_swing(race: RallyView) -> bool:
    """A chase and a fight on a varied track, with the field spread out and the carrier not in the lead."""
    if race.carrier is None or race.places[race.carrier] == 1 or race.ball_laps != 1 or race.ending:
        return False
    kinds = {section.kind for section in race.track.sections}
    spread = {race.track.index(racer.at) for racer in race.racers if not racer.destroyed}
    chase = sum(leg.end - leg.start for leg in race.trail if leg.racer == race.carrier)
    return len(kinds) >= 12 and len(spread) >= 5 and chase >= 12 and len(race.clashes) == 1


def _tournament() -> Iterator[tuple[str, bytes]]:
    terms, rng = settle_terms(Terms.standard(GAMES["derby"])), Random(1)
    league = Tournament(name="Winter League", terms=terms, seed="docs", starts_at=0, zone="UTC")
    for user, name in enumerate((*STABLES, *RACERS), 1):
        entries.sign_up(league, Person(user, name, name), 0)
    for _ in range(3):
        for table in league.running:
            progress.record(league, table, rng.sample(range(1, 5), 4), [])
        progress.advance(league, 0)
    page = standings.page(HostedTournament(league, 0, 0, ""), 0, user=1)
    yield "tournament-standings.png", tournament_png(*standings.drawn(page))


if __name__ == "__main__":
    main()
