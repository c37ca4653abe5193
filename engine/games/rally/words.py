"""The position and a seat's secrets, in words."""

from collections import Counter

from engine.core.phrases import counted, ordinal
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.phrases import listed, sentences
from engine.games.rally.rules.setup import bet_words, build_words
from engine.games.rally.track import Section
from engine.games.rally.view import Race, Racer, View

_PHASES = {"build": "Building", "draft": "The draft", "bets": "Secret bets", "over": "Finished"}
PIT_RULE = "To use the pit, begin a turn in its section."
_LIMIT_WARNING = 3  # Rounds. Sooner than this, the limit would read as the race's length.


def heading(race: Race) -> str:
    if race.phase != "race":
        return _PHASES[race.phase]
    limit = f" of {race.round_limit}" * (race.round_limit - race.round < _LIMIT_WARNING)
    return f"Round {race.round}{limit} · ball on lap {race.ball_laps + 1} of {race.track.laps}"


def condition(racer: Racer) -> str:
    """The traits, with their damage."""
    return ", ".join(
        f"{name} {now}{f' of {full}' * (now != full)}"
        for name, now, full in zip(TRAIT_NAMES, racer.points, racer.full, strict=True)
    )


def kit_words(racer: Racer) -> str:
    return ", ".join(
        f"{CARDS[key].name}{' (spent)' * (key in racer.spent)}" for key in racer.kit + racer.parts
    )


def bearing(race: Race, at: int, other: int) -> str:
    lead = race.track.lead(at, other)
    return f"{counted(abs(lead), 'section')} {'ahead' if lead > 0 else 'behind'}" if lead else "right here"


def card_lines(keys: tuple[str, ...], spent: tuple[str, ...] = ()) -> str:
    return "\n".join(
        f"**{CARDS[key].name}**{f' ×{n}' * (n > 1)}{' (spent)' * (key in spent)}: {CARDS[key].text}"
        for key, n in Counter(keys).items()
    )


def track_line(race: Race) -> str:
    track = race.track
    kind = "fast, which rewards Speed" if track.character == "fast" else "technical, which rewards Skill"
    return f"This track is {kind}: distance {track.length}, difficulty {track.difficulty}."


def team_line(view: View) -> str:
    """Empty without teams."""
    if view.teams == "off":
        return ""
    return (
        "Teams: " + " against ".join(f"{view.side(team)} ({view.scores[team]} VP)" for team in (0, 1)) + "."
    )


def situation(view: View) -> str:
    """What a racer needs to know for any decision in their turn."""
    me, track = view.me, view.track
    if view.carrier == view.seat:
        again = " It has already paid for the next crossing." * (view.to_line > track.length)
        ball = f"**You have the ball.** Carry it {view.to_line} more distance for {track.ball_vp} VP.{again}"
    elif view.carrier is None:
        ball = f"The ball is loose, {bearing(view, me.at, view.ball)}."
    else:
        mate = "Your teammate " * (view.racers[view.carrier].team == me.team)
        ball = f"{mate}{view.name(view.carrier)} has the ball, {bearing(view, me.at, view.ball)}."
    hand = ", ".join(f"{CARDS[key].name}{f' ×{n}' * (n > 1)}" for key, n in Counter(view.hand).items())
    lines = [
        f"You are at **{track.place(me.at)}** with {me.vp} VP. {condition(me)}.",
        ball,
        team_line(view),
        PIT_RULE * (track.section(me.at).pit and not view.pit_open and view.turn == view.seat and me.at > 0),
        f"Hand: {hand or 'empty'}.",
        kit_words(me) and f"Kit: {kit_words(me)}.",
    ]
    return "\n".join(filter(None, lines))


def describe(view: View) -> str:
    """The most important first, since alt text is cut short."""
    track = view.track
    holder = "loose" if view.carrier is None else f"carried by {view.name(view.carrier)}"
    lines = [
        sentences(heading(view), _verdict(view), f"the ball is {holder} at {track.place(view.ball)}"),
        team_line(view),
        *[_racer_line(view, index) for index in range(len(view.racers))],
        f"Cards to draft: {names(view.row)}." * bool(view.row),
        f"{track_line(view)} The ball does {counted(track.laps, 'lap')}, in {view.round_limit} rounds at "
        f"most. It pays {track.ball_vp} VP at the line, and a racer's own lap pays {track.lap_vp}.",
        "Sections, with distance/difficulty: "
        + "; ".join(_section_words(number, section) for number, section in enumerate(track.sections, 1))
        + ".",
        "Decks: Speed {}, Strength {}, Skill {}.".format(*view.decks),
    ]
    return "\n".join(filter(None, lines))


def _verdict(view: View) -> str:
    if view.phase != "over":
        return ""
    winners = [view.name(seat) for seat, place in enumerate(view.places) if place == 1]
    return f"{listed(winners) or 'nobody'} {'win' if len(winners) > 1 else 'wins'}"


def _racer_line(view: View, index: int) -> str:
    racer, track, places = view.racers[index], view.track, view.places
    name = view.name(index) + " (resigned)" * (index in view.resigned) + " (drone)" * bool(racer.rank)
    if not any(racer.full):
        return f"{name}: on the line."
    where = (
        "destroyed" if racer.destroyed else f"at {track.place(racer.at)}, space {track.offset(racer.at) + 1}"
    )
    if not racer.rank:
        place = f"{ordinal(places[index])}, " if len(set(places)) > 1 else ""
        where = f"{place}{racer.vp} VP, lap {racer.laps + 1}, {where}"
    return f"{name}: {where}. {sentences(condition(racer), kit_words(racer))}"


def _section_words(number: int, section: Section) -> str:
    marks = ["pit"] * section.pit + ["recharge"] * section.recharge + ["one way"] * section.one_way
    numbers = f"{section.distance}/{section.difficulty}" if section.difficulty else str(section.distance)
    return " ".join([f"#{number}", section.name, numbers, *marks])


def secrets(view: View) -> str:
    lines = []
    if view.phase == "build":
        lines.append(f"Your build: {build_words(view.build) if view.build else 'not chosen yet'}.")
    if view.ranking and view.row:
        lines.append(f"Your draft list: {names(view.ranking)}.")
    if view.bet:
        lines.append(f"Your bet: {bet_words(view, view.bet)}.")
    if view.hand:
        lines.append(f"Your hand:\n{card_lines(view.hand)}")
    elif view.round or not lines:
        lines.append("Your hand is empty. You draw a new one at the start of each turn.")
    return "\n".join(lines)
