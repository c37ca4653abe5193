"""The whole truth of a game, and the view of it that each seat gets."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from msgspec import Struct
from msgspec.structs import replace

from engine.core.contract import MoveContext, Ranking
from engine.games.rally.view import PAIRS, Bet, Bout, Build, Orders, Pair, Race, Roll, Step, View

P = ParamSpec("P")


class Secret(Struct, omit_defaults=True):
    hand: tuple[str, ...] = ()  # Sorted.
    orders: Orders = Orders()
    build: Build | None = None
    bet: Bet | None = None
    ranking: tuple[str, ...] = ()
    has_ranked: bool = False  # A ranking may be empty.


class Stance(Struct, frozen=True):
    """What a fighter chooses."""

    traits: Pair = PAIRS[0]
    weapon: str = ""
    cards: tuple[str, ...] = ()


class Fighter(Struct):
    who: int
    stance: Stance = Stance()
    total: int = 0  # 0 until the dice are rolled.
    dice: str = ""  # How the total came about, in words.


class Fight(Struct):
    attacker: Fighter
    defender: Fighter
    force: int = 0


class Record(Struct, omit_defaults=True):
    """A racer's game, kept for the review."""

    vp: dict[str, int] = {}  # By source.
    drafted: tuple[str, ...] = ()
    used: dict[str, int] = {}  # Abilities and weapons.
    hardest_hit: int = 0
    longest_move: int = 0
    wrecked: int = 0


class State(Struct):
    race: Race
    secrets: list[Secret]  # By racer.
    records: list[Record]
    piles: list[list[str]]  # By trait. In no order: the dice pick each card as it is drawn.
    discards: list[list[str]]
    todo: list[Step]  # The last is next.
    asked: Step | None = None
    roll: Roll | None = None
    fight: Fight | None = None
    stirred: bool = False  # This action calls for a look at the loose ball.
    posted: bool = False  # The trail has been shown, so the next move starts a new one.

    def then(self, *steps: Step) -> None:
        """These happen next, in this order."""
        self.todo.extend(reversed(steps))


class Move(Struct, frozen=True):
    """A rule to run, with what the player chose."""

    rule: Callable[..., None]
    chosen: tuple[Any, ...]
    aside: bool = False  # It is no answer to `State.asked`.


def move(
    rule: Callable[Concatenate[State, MoveContext, int, P], None], /, *chosen: P.args, **_: P.kwargs
) -> Move:
    return Move(rule, chosen)


def aside(answer: Move) -> Move:
    return Move(answer.rule, answer.chosen, aside=True)


def view(state: State, seat: int | None) -> View:
    race = state.race
    seen = View(
        version=race.version,
        track=race.track,
        seats=race.seats,
        racers=[racer.__copy__() for racer in race.racers],  # type: ignore[attr-defined]
        teams=race.teams,
        phase=race.phase,
        round=race.round,
        round_limit=race.round_limit,
        turn=race.turn,
        actions=race.actions,
        ball=race.ball,
        ball_laps=race.ball_laps,
        carrier=race.carrier,
        decks=race.decks,
        row=race.row,
        trail=race.trail,
        clashes=race.clashes,
        gear=race.gear,
        live=race.live,
        ranked_draft=race.ranked_draft,
        acted=race.acted,
        pit_open=race.pit_open,
        charging=race.charging,
        let_go=race.let_go,
        ending=race.ending,
    )
    if seat is not None:
        secret = state.secrets[seat]
        seen.seat, seen.hand, seen.orders = seat, secret.hand, secret.orders
        seen.build, seen.bet, seen.ranking = secret.build, secret.bet, secret.ranking
        if state.asked and state.asked.who == seat:
            seen.asked, seen.roll = state.asked, state.roll
            seen.bout = bout(state.fight, seat) if state.fight else None
    return seen


def ranked(seen: View, ranking: Ranking) -> View:
    seen = replace(seen, host_places=ranking.places, resigned=ranking.resigned)
    return replace(seen, phase="over", turn=None, actions=0) if ranking.is_final else seen


def bout(fight: Fight, index: int) -> Bout:
    attacking = fight.attacker.who == index
    me, rival = (fight.attacker, fight.defender) if attacking else (fight.defender, fight.attacker)
    weapon = fight.attacker.stance.weapon
    return Bout(rival.who, attacking, weapon, me.stance.traits, me.total, rival.total, fight.force)
