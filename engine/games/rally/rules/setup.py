"""Before the race: the track, builds, the draft and bets."""

from msgspec.structs import replace

from engine.core.contract import MoveContext
from engine.core.options import Options
from engine.core.phrases import counted
from engine.games.rally import tuning
from engine.games.rally.cards import CARDS, KIT, TRAIT_CARDS, names
from engine.games.rally.effects import TRAITS
from engine.games.rally.state import Record, Secret, State
from engine.games.rally.track import Track
from engine.games.rally.view import Bet, Build, Race, Racer, Rank, Step

POINTS = 6
CREDITS = 10
PICKS = 2
DRONES: dict[str, tuple[Rank, ...]] = {
    "off": (),
    "on": ("Scrapper", "Enforcer"),
    "many": ("Scrapper", "Enforcer", "Juggernaut", "Scrapper"),
}


def budget(race: Race, seat: int) -> int:
    if race.is_lone(seat):
        return tuning.LONE_CREDITS if race.gear else tuning.LONE_POINTS
    return CREDITS if race.gear else POINTS


def assemble(parts: tuple[str, ...]) -> Build:
    speed, strength, skill = (sum([CARDS[key].points[trait] for key in parts]) for trait in TRAITS)
    return Build((speed, strength, skill), parts)


def deal_track(context: MoveContext, size: str) -> Track:
    pits = [tuning.SECOND_PIT] if size == "long" else []
    dealt = context.dice.shuffled(tuning.TRACK_DECK)[: tuning.SLOTS[size] - 1 - len(pits)]
    half = len(dealt) // 2
    sections = (tuning.START, *dealt[:half], *pits, *dealt[half:])
    length = sum(section.distance for section in sections)
    return Track(sections, *tuning.LAPS[max(shortest for shortest in tuning.LAPS if shortest <= length)])


def teams_of(seats: int, options: Options) -> list[int]:
    return [{"off": seat, "2v2": seat % 2, "3v1": min(seat, 1)}[options["teams"]] for seat in range(seats)]


def setup(seats: int, options: Options, context: MoveContext) -> State:
    track, teams = deal_track(context, options["track"]), options["teams"]
    racers = [Racer(team) for team in teams_of(seats, options)]
    ranks = DRONES[options["drones"]]
    for number, rank in enumerate(ranks, 1):
        at, points = track.start(number * track.size // (len(ranks) + 1)), tuning.DRONE_POINTS[rank]
        racers.append(Racer(-1, rank, at, points=points, full=points, started=True))
    piles = [[c.key for c in TRAIT_CARDS if c.trait == trait for _ in range(c.copies)] for trait in TRAITS]
    row = context.dice.shuffled(KIT)[: PICKS * seats + tuning.SPARE_DRAFT_CARDS]
    race = Race(
        track=track,
        seats=seats,
        racers=racers,
        teams=teams,
        round_limit=tuning.ROUND_LIMIT,
        ball=track.start(tuning.BALL_SECTION),
        decks=(len(piles[0]), len(piles[1]), len(piles[2])),
        row=tuple(card.key for card in KIT if card in row),
        gear=options["build"] == "gear",
        live=options["defence"] == "live",
    )
    context.say(
        f"The track is dealt: {track.size} sections, distance {track.length}, difficulty {track.difficulty}. "
        f"The ball must do {counted(track.laps, 'lap')}, and waits at {track.place(race.ball)}. "
        "Build your cyborgs, in secret!"
    )
    todo = [Step("start"), *[Step("bets")] * (options["bets"] == "on"), Step("draft")]
    return State(race, [Secret() for _ in racers], [Record() for _ in racers], piles, [[], [], []], todo)


def build(state: State, context: MoveContext, seat: int, chosen: Build) -> None:
    state.secrets[seat].build = chosen
    context.say(f"Your build is in: {build_words(chosen)}.", to=seat)


def build_words(chosen: Build) -> str:
    traits = "Speed {}, Strength {}, Skill {}".format(*chosen.points)
    return f"{traits} ({names(chosen.parts)})" if chosen.parts else traits


def open_draft(state: State, context: MoveContext, _: Step) -> None:
    race = state.race
    for seat in range(race.seats):
        racer, chosen = race.racers[seat], state.secrets[seat].build
        assert chosen
        racer.points, racer.full, racer.parts = chosen.points, chosen.points, chosen.parts
        context.say(f"{race.name(seat)} rolls out with {build_words(chosen)}.")
    first = context.dice.roll(race.seats) - 1
    order = [(first + place) % race.seats for place in range(race.seats)]
    context.say(f"The draft goes {', '.join(race.name(seat) for seat in order)}, and back again.")
    race.phase = "draft"
    state.then(*[Step("pick", seat) for seat in order + order[::-1]])


def offer_pick(state: State, context: MoveContext, step: Step) -> None:
    state.race.turn = step.who
    ranked = [key for key in state.secrets[step.who].ranking if key in state.race.row]
    if ranked:
        pick(state, context, step.who, ranked[0])
    else:
        state.asked = step
        context.end_turn()


def pick(state: State, context: MoveContext, seat: int, key: str | None) -> None:
    race = state.race
    if key is None:
        context.say(f"{race.name(seat)} passes.")
        return
    race.row = tuple(other for other in race.row if other != key)
    race.racers[seat].kit += (key,)
    state.records[seat].drafted += (key,)
    context.say(f"{race.name(seat)} drafts **{CARDS[key].name}**. {CARDS[key].text}")


def rank(state: State, context: MoveContext, seat: int, ranking: tuple[str, ...]) -> None:
    state.secrets[seat].ranking = ranking
    context.say(f"Your draft list: {names(ranking) or 'empty'}.", to=seat)


def open_bets(state: State, context: MoveContext, _: Step) -> None:
    state.race.phase, state.race.turn, state.race.row = "bets", None, ()
    context.say(f"Place your secret bets: each right one pays {tuning.BET_VP} VP at the end.")
    context.end_turn()


def bet(state: State, context: MoveContext, seat: int, chosen: Bet) -> None:
    state.secrets[seat].bet = chosen
    context.say(f"Your bet is in: {bet_words(state.race, chosen)}.", to=seat)


def bet_words(race: Race, chosen: Bet) -> str:
    ends = ((chosen.first, "first"), (chosen.last, "last"))
    return ", ".join(f"{race.side(team)} {end}" for team, end in ends if team is not None) or "none"


def give_order(state: State, context: MoveContext, seat: int, field: str, value: str) -> None:
    secret = state.secrets[seat]
    secret.orders = replace(secret.orders, **{field: value})
    context.say("Your standing orders are changed.", to=seat)


def waiting_for_all(state: State) -> bool:
    """A simultaneous phase is open, and somebody has yet to answer."""
    race = state.race
    if race.phase == "build":
        return any(secret.build is None for secret in state.secrets[: race.seats])
    return race.phase == "bets" and any(secret.bet is None for secret in state.secrets[: race.seats])
