"""The gait for the next turn of a live race."""

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.derby.forecast import Horse, horse_in
from engine.games.derby.gaits import FACES, GAITS, reserve_after, stride
from engine.games.derby.menus.orders import Move, Ride, orders_choices, reach_text
from engine.games.derby.previews import saved
from engine.games.derby.view import SIXTEENTHS, TIRED_BELOW, Gait, Rein, View

_HOLDS: dict[Gait, tuple[int, ...]] = {"sprint": (2, 3), "run": (2, 4, 8), "jog": (2, 5, 10, 25, 50, 100)}


def gait_menu(view: View, seat: int) -> Menu[Move]:
    horse = horse_in(view, seat)

    def position() -> str:
        assert view.race
        best = max(runner.at for runner in view.race.runners if runner.seat != seat)
        gap = round((horse.at - best) / SIXTEENTHS)
        lead = f"{counted(abs(gap), 'step')} {'ahead' if gap > 0 else 'behind'}" if gap else "level"
        return (
            f"**Turn {view.race.turn + 1}:** {horse.distance - horse.at // SIXTEENTHS} steps to go, {lead}.\n"
            f"Your reserve is **{horse.reserve}**. Below {TIRED_BELOW} your horse is tired."
        )

    choices = [_gait_choice(horse, gait, 1) for gait in GAITS]
    choices += [
        _gait_choice(horse, gait, turns)
        for gait in GAITS
        for turns in _HOLDS[gait]
        # A hold that outlasts the race, or the horse, is no different from a shorter one.
        if _reserve_after(horse, gait, turns - 1) >= TIRED_BELOW
        and horse.at + (turns - 1) * stride(horse.speed, gait, 1) < horse.distance * SIXTEENTHS
    ]
    choices += orders_choices(
        Ride(horse, view.terms, lambda orders: Rein(orders=orders), position), "Ride to the line by orders"
    )
    return Menu(lambda: f"{saved(view, seat)}\n{position()}".strip(), choices)


def _reserve_after(horse: Horse, gait: Gait, turns: int) -> int:
    reserve = horse.reserve
    for _ in range(turns):
        reserve = reserve_after(reserve, gait, horse.stamina)
    return reserve


def _gait_choice(horse: Horse, gait: Gait, turns: int) -> Choice[Move]:
    left, line = _reserve_after(horse, gait, turns), horse.distance * SIXTEENTHS
    tired = left < TIRED_BELOW
    detail = f"{reach_text(horse, gait, turns)}, leaves {left}{', tired' if tired else ''}"
    if turns > 1:
        label = f"{gait.capitalize()} for {turns} turns"
        return Choice(f"{gait} {turns}", label, detail, Rein(gait, turns), group="Hold a gait")
    home = sum(horse.at + stride(horse.speed, gait, face) >= line for face in range(1, FACES + 1))
    if home:
        detail += ". Reaches the line on " + ("any spin" if home == FACES else f"{home} of {FACES} spins")
    return Choice(
        gait,
        gait.capitalize(),
        detail,
        Rein(gait),
        tone="go" if home == FACES else "danger" if tired else "plain",
    )
