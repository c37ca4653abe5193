"""How a horse moves and tires, and how it follows orders. Distances are in sixteenths of a step."""

from engine.games.derby.view import FULL_RESERVE, TIRED_BELOW, Gait, Orders

GAITS: tuple[Gait, ...] = ("sprint", "run", "jog")  # Those that can be chosen, fastest first.
FACES = 5
QUARTERS: dict[Gait, int] = {"sprint": 8, "run": 4, "jog": 2, "tired": 1}  # Of the horse's speed.
EFFORT: dict[Gait, int] = {"sprint": 1300, "run": 500, "jog": 0}


def stride(speed: int, gait: Gait, face: int) -> int:
    """Faces 1 to 5 are worth four to eight quarters."""
    return speed * QUARTERS[gait] * (face + 3)


# For each point of speed: a sprint on the lowest face that must reach the line.
_KICK_REACH = {"certain": stride(1, "sprint", 1), "likely": stride(1, "sprint", 3), "off": 0}


def starting_reserve(wins: int, handicap: int) -> int:
    return max(TIRED_BELOW, FULL_RESERVE - handicap * wins)


def reserve_after(reserve: int, gait: Gait, stamina: int) -> int:
    if gait == "tired":
        return reserve
    left = reserve + stamina - EFFORT[gait]
    return 0 if left < 0 else FULL_RESERVE if left > FULL_RESERVE else left


def ordered_gait(
    orders: Orders, speed: int, stamina: int, reserve: int, at: int, line: int, free_sprints: int = 0
) -> Gait:
    """The gait that orders give a horse that is not tired."""
    if at + speed * _KICK_REACH[orders.kick] >= line:
        return "sprint"
    gait = orders.gaits[4 * at // line]
    if orders.spare and not (free_sprints and gait == "sprint"):
        spare = reserve + stamina - TIRED_BELOW
        if spare < EFFORT[gait]:
            return "run" if spare >= EFFORT["run"] else "jog"
    return gait
