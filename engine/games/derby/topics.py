"""The rules, as players look them up, for each version."""

from engine.games.derby.rules import SECOND
from engine.games.derby.words import soft_effect, tactics

_OPTIONS = (
    "**reins:** `orders` runs each race at once; `live` asks every turn.\n"
    "**fees:** `rising` adds $25 a week after week 6; `flat` stays at $50.\n"
    "**weeks:** the final week, from 1 to 52, or `none`.\n"
    "**budget:** the most you may spend on training in a week, or `open`.\n"
    "**growth:** with 10, speed is capped at 20 in week 1, at 30 in week 2, and so on.\n"
    "**handicap:** each win takes this much off the horse's starting reserve, down to 1000.\n"
)
_ORIGINAL = (
    "**Original** is the game as first designed, with live reins, flat fees and no final week. "
    "It may never end."
)

FIRST_TOPICS = {
    "How to play Derby": (
        "You are a horse trainer with **$500**. **The last trainer with money wins.**\n"
        "Each week, everyone secretly chooses **training** and **race orders**. When the last plan is in, "
        "the horses train, you pay the **$50 entry**, and the race is run for prizes.\n"
        "Training lasts all game, but every dollar spent on it brings bankruptcy nearer: "
        "if you cannot pay next week's entry, you are out.\n"
        "The races grow from 1000 steps to 5000. After week 6 they repeat, "
        "and the entry rises by $25 a week.\n"
        "Derby was designed by alphablu3 and LinCheAn."
    ),
    "Training": (
        "Your horse starts with speed 10 and stamina 10. A week has six training days.\n"
        "**Speed:** $50 a day for +10, up to 150.\n"
        "**Stamina:** $50 a day for +15, up to 300.\n"
        "A **coach** doubles a day's fee and its gain. You choose the gain, and coaches are hired to fit it "
        "into the week. Days off are free.\n"
        "A plan must leave you the entry fee, and gain above a cap is lost. Plans are secret, and you can "
        "change yours until the last one is in."
    ),
    "Gaits and the spinner": (
        "Each race turn a horse moves **speed × gait × spinner** steps. It has its own spin, after its gait "
        "is chosen: 1, 1.25, 1.5, 1.75 or 2, all equally likely.\n"
        "It starts each race with a **reserve** of 5000.\n"
        "**Sprint:** 200% speed, and costs 1300 less your stamina.\n"
        "**Run:** 100% speed, and costs 500 less your stamina.\n"
        "**Jog:** 50% speed, and regains your stamina.\n"
        "So at speed 50, a sprint on a spin of 1.5 moves 150 steps."
    ),
    "Tiredness": (
        "A horse always moves at the gait it paid for. If its reserve is then **below 1000**, it is tired "
        "for the rest of that race: it moves at 25% speed and regains nothing.\n"
        "Exactly 1000 is not tired. The reserve stays between 0 and 5000, so a horse that is not tired can "
        "always make one last sprint."
    ),
    "Race orders": (
        "Orders ride the race for you. They give a gait for each **quarter** of the distance.\n"
        "**Spare the horse:** ease to the fastest gait that will not tire it. **Push** does not, so the "
        "horse may tire.\n"
        "**Final kick:** sprint, even into tiredness, once that reaches the line on every spin (certain) or "
        "on at least three of the five (likely). It can be off.\n"
        "The named plans all spare the horse and kick when certain:\n"
        "**Steady:** run, run, run, run.\n"
        "**Flat out:** sprint, sprint, sprint, sprint.\n"
        "**Breather:** sprint, jog, jog, sprint.\n"
        "**Late charge:** run, jog, sprint, sprint.\n"
        "**Same as last week** repeats your orders, and as much of your training as you can still buy."
    ),
    "Races and prizes": (
        "Weeks 1 to 6 are raced over 1000, 1500, 2000, 3000, 4000 and 5000 steps, and then the distances "
        "repeat.\n"
        "**Four runners:** $150, $100, $30, $0.\n"
        "**Three:** $150, $75, $0.\n"
        "**Two:** $100, $25.\n"
        "Places go by the exact moment of crossing the line. A dead heat splits the prizes of the shared "
        "places, rounded down."
    ),
    "Bankruptcy and winning": (
        "After the prizes, a trainer who cannot pay next week's entry is out. The entry is $50 until week 6, "
        "then $75, $100 and so on, unless fees are flat.\n"
        "The last trainer left wins. Those who go out together rank by cash, then by that race's finish. If "
        "nobody can pay, the game ends, and the richest of them wins.\n"
        "If several are left after the final week, the richest wins, and that race's finish breaks a tie. "
        "Nobody goes bankrupt in the final week."
    ),
    "Live reins": (
        "With live reins, everyone secretly picks a gait for each race turn. A race can take hundreds of "
        "turns, so you can also **hold** a gait for several, or **ride to the line by orders**.\n"
        "You can take the reins back from **My seat** whenever the race is waiting for somebody else. Tired "
        "and finished horses are not asked."
    ),
    "Options and presets": (
        f"{_OPTIONS}"
        "**Standard** is a short, sharp game, where speed is all.\n"
        "**Season** has a budget of $150, growth 10 and handicap 1000. It lasts longer, stamina counts, "
        "and an early lead has a price.\n"
        f"{_ORIGINAL}"
    ),
}

_SEASON = "\n".join(
    [
        "1. You may spend **$100** a week on training.",
        f"2. Two weeks in six, known from the start, have **soft going**: {soft_effect(SECOND)}.",
        "3. Each win takes **1500** off your horse's starting reserve.",
        *(f"{number}. {line}" for number, line in enumerate(tactics(SECOND), 4)),
    ]
)
_OVERVIEW, *_DETAILS = FIRST_TOPICS

SECOND_TOPICS = {
    _OVERVIEW: f"{FIRST_TOPICS[_OVERVIEW]}\n\n**Season**, the usual game, adds:\n{_SEASON}",
    "Season and tactics": (
        f"{_SEASON}\n\n"
        "Your **attack** is the first quarter of the race that your orders sprint. **Flat out** attacks in "
        "quarter 1, **Stalk** in 2, **Pounce** in 3 and **Swoop** in 4. Each runs until then.\n"
        "A **free sprint** leaves your reserve as it is. Any number of horses can share a slipstream.\n"
        "So guess when a rival will go, and go one quarter later. If they all wait, go at once."
    ),
    **{title: FIRST_TOPICS[title] for title in _DETAILS},
    "Race orders": (
        f"{FIRST_TOPICS['Race orders']}\n"
        "With tactics, as in Season, the named plans are Flat out, **Stalk** (run, sprint, sprint, sprint), "
        "**Pounce** (run, run, sprint, sprint) and **Swoop** (run, run, run, sprint)."
    ),
    "Options and presets": (
        f"{_OPTIONS}"
        "**tactics:** clear leads, duels and slipstreams. They need race orders, so live reins have none.\n"
        f"**going:** two weeks in six are soft: {soft_effect(SECOND)}.\n"
        "**Season** is the default: a budget, a handicap, tactics and going.\n"
        "**Standard** has none of those. It is a short, sharp game, where speed is all.\n"
        f"{_ORIGINAL}"
    ),
}
