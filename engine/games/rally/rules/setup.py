"""Before the race: the track, builds, the draft and bets."""

from msgspec.structs import replace

from engine.core.contract import MoveContext
from engine.core.options import Options
from engine.core.phrases import counted
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAITS
from engine.games.rally.phrases import traits
from engine.games.rally.ratings import rating
from engine.games.rally.ruleset import Length, Ruleset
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
        return race.rules.lone_credits if race.gear else race.rules.lone_points
    return CREDITS if race.gear else POINTS


def assemble(parts: tuple[str, ...]) -> Build:
    speed, strength, skill = (sum([CARDS[key].points[trait] for key in parts]) for trait in TRAITS)
    return Build((speed, strength, skill), parts)


def deal_track(rules: Ruleset, context: MoveContext, seats: int, options: Options) -> Track:
    size = options["track"]
    pits = [rules.second_pit] if size == "long" else []
    dealt = context.dice.shuffled(rules.track_deck)[: rules.slots[size] - 1 - len(pits)]
    half = len(dealt) // 2
    sections = (rules.start, *dealt[:half], *pits, *dealt[half:])
    row = length_of(rules, options).for_track(sum(section.distance for section in sections), seats)
    return Track(sections, row.laps, row.lap_vp, row.ball_vp)


def length_of(rules: Ruleset, options: Options) -> Length:
    """A version with only one length has no such option. The same goes for the draft."""
    chosen = options.get("race", next(iter(rules.lengths)))
    return rules.lengths[rules.lone_length if options["teams"] == "3v1" else chosen]


def is_ranked(rules: Ruleset, options: Options) -> bool:
    return options.get("draft", rules.drafts[0]) == "ranked"


def teams_of(seats: int, options: Options) -> list[int]:
    return [{"off": seat, "2v2": seat % 2, "3v1": min(seat, 1)}[options["teams"]] for seat in range(seats)]


def setup(rules: Ruleset, seats: int, options: Options, context: MoveContext) -> State:
    track = deal_track(rules, context, seats, options)
    racers = [Racer(team) for team in teams_of(seats, options)]
    ranks = DRONES[options["drones"]]
    for number, rank in enumerate(ranks, 1):
        at, points = track.start(number * track.size // (len(ranks) + 1)), rules.drone_points[rank]
        racers.append(Racer(-1, rank, at, points=points, full=points, started=True))
    piles = [
        [c.key for c in rules.trait_cards if c.trait == trait for _ in range(c.copies)] for trait in TRAITS
    ]
    row = context.dice.shuffled(rules.kit)[: PICKS * seats + rules.spare_draft_cards]
    race = Race(
        version=rules.version,
        track=track,
        seats=seats,
        racers=racers,
        teams=options["teams"],
        round_limit=length_of(rules, options).round_limit,
        ball=track.start(rules.ball_section),
        decks=(len(piles[0]), len(piles[1]), len(piles[2])),
        row=tuple(card.key for card in rules.kit if card in row),
        gear=options["build"] == "gear",
        live=options["defence"] == "live",
        ranked_draft=is_ranked(rules, options),
    )
    context.say(
        f"The track is dealt, and the ball waits at {track.place(race.ball)}. Carrying it over the line pays "
        f"**{track.ball_vp} VP**, and a lap of your own **{track.lap_vp} VP**. The race ends when the ball "
        f"has done {counted(track.laps, 'lap')}, or after round {race.round_limit} if it stalls."
    )
    context.say(f"Build your cyborgs{' and rank the cards' * race.ranked_draft}, in secret!")
    todo = [Step("start"), *[Step("bets")] * (options["bets"] == "on"), Step("draft")]
    return State(race, [Secret() for _ in racers], [Record() for _ in racers], piles, [[], [], []], todo)


def build(state: State, context: MoveContext, seat: int, chosen: Build) -> None:
    state.secrets[seat].build = chosen
    context.say(f"Your build is in: {build_words(chosen)}.", to=seat)


def build_words(chosen: Build) -> str:
    return traits(chosen.points) + (f" ({names(chosen.parts)})" if chosen.parts else "")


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
    race = state.race
    race.turn = step.who
    ranked = [key for key in state.secrets[step.who].ranking if key in race.row]
    if ranked:
        pick(state, context, step.who, ranked[0])
    elif race.ranked_draft:
        kit = race.racers[step.who].kit
        pick(state, context, step.who, max(race.row, key=lambda key: rating(race.rules, key, kit)))
    else:
        state.asked = step
        context.end_turn("The draft")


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
    secret = state.secrets[seat]
    secret.ranking, secret.has_ranked = ranking, True
    rest = "the best card left is picked for you" if state.race.ranked_draft else "you are asked"
    context.say(f"Your draft list: {names(ranking) or 'empty'}. When it runs out, {rest}.", to=seat)


def open_bets(state: State, context: MoveContext, _: Step) -> None:
    state.race.phase, state.race.turn, state.race.row = "bets", None, ()
    context.say(f"Place your secret bets: each right one pays {state.race.rules.bet_vp} VP at the end.")
    context.end_turn("The draft")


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
        return any(
            secret.build is None or (race.ranked_draft and not secret.has_ranked)
            for secret in state.secrets[: race.seats]
        )
    return race.phase == "bets" and any(secret.bet is None for secret in state.secrets[: race.seats])
