"""What the parts of the board must agree on."""

from engine.games.rally.view import Race, View


def on_track(race: Race) -> list[int]:
    return [number for number, racer in enumerate(race.racers) if not racer.destroyed]


def leaders(race: View) -> list[int]:
    """Who wears a crown: nobody while all are level, or once the game is abandoned."""
    places = race.places
    return [seat for seat, place in enumerate(places) if place == 1] if max(places, default=1) > 1 else []
