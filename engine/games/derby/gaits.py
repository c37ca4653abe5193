"""How a horse moves and tires, and how it follows orders. Distances are in sixteenths of a step."""

from engine.games.derby.view import FULL_RESERVE, TIRED_BELOW, Gait, Orders

GAITS: tuple[Gait, ...] = ("sprint", "run", "jog")  # Those that can be chosen, fastest first.
FACES = 5
QUARTERS: dict[Gait, int] = {"sprint": 8, "run": 4, "jog": 2, "tired": 1}  # Of the horse's speed.
EFFORT: dict[Gait, int] = {"sprint": 1300, "run": 500, "jog": 0}
_KICK_FACE = {"certain": 1, "likely": 3}  # The lowest face on which the sprint must reach the line.


def stride(speed: int, gait: Gait, face: int) -> int:
    """Faces 1 to 5 are worth four to eight quarters."""
    return speed * QUARTERS[gait] * (face + 3)


def starting_reserve(wins: int, handicap: int) -> int:
    return max(TIRED_BELOW, FULL_RESERVE - handicap * wins)


def reserve_after(reserve: int, gait: Gait, stamina: int) -> int:
    if gait == "tired":
        return reserve
    left = reserve + stamina - EFFORT[gait]
    return 0 if left < 0 else FULL_RESERVE if left > FULL_RESERVE else left


def ordered_gait(orders: Orders, speed: int, stamina: int, reserve: int, at: int, line: int) -> Gait:
    """The gait that orders give a horse that is not tired."""
    if orders.kick != "off" and at + stride(speed, "sprint", _KICK_FACE[orders.kick]) >= line:
        return "sprint"
    gait = orders.gaits[4 * at // line]
    if orders.spare:
        spare = reserve + stamina - TIRED_BELOW
        if spare < EFFORT[gait]:
            return "run" if spare >= EFFORT["run"] else "jog"
    return gait
