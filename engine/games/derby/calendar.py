"""Each week's race: its distance, its entry fee and its prizes."""

DISTANCES = (1000, 1500, 2000, 3000, 4000, 5000)
ENTRY_FEE = 50
FEE_RISE = 25
PRIZES = {4: (150, 100, 30, 0), 3: (150, 75, 0), 2: (100, 25)}  # By the number of runners.


def distance_in(week: int) -> int:
    return DISTANCES[(week - 1) % len(DISTANCES)]


def fee_in(week: int, rising: bool) -> int:
    return ENTRY_FEE + (FEE_RISE * max(0, week - len(DISTANCES)) if rising else 0)
