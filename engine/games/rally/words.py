"""The position and a seat's secrets, in words."""

from collections import Counter

from engine.core.phrases import counted
from engine.games.rally.cards import CARDS, names
from engine.games.rally.rules.setup import bet_words, build_words
from engine.games.rally.view import Race, Racer, View

_PHASES = {"build": "Building", "draft": "The draft", "bets": "Secret bets", "over": "Finished"}


def percent(chance: float) -> str:
    """Never rounds a chance to a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def heading(race: Race) -> str:
    if race.phase != "race":
        return _PHASES[race.phase]
    return f"Round {race.round} of {race.round_limit} · ball lap {race.ball_laps + 1} of {race.track.laps}"


def traits(racer: Racer) -> str:
    return "Speed {}, Strength {}, Skill {}".format(*racer.points)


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
    return (
        f"A {track.character} track: distance {track.length}, difficulty {track.difficulty}, "
        f"{counted(track.laps, 'lap')} of the ball."
    )


def situation(view: View) -> str:
    """What a racer needs to know for any decision in their turn."""
    me, track = view.me, view.track
    if view.carrier == view.seat:
        ball = f"**You have the ball**, {track.length - view.ball % track.length} from the line."
    elif view.carrier is None:
        ball = f"The ball is loose, {bearing(view, me.at, view.ball)}."
    else:
        ball = f"{view.name(view.carrier)} has the ball, {bearing(view, me.at, view.ball)}."
    hand = ", ".join(f"{CARDS[key].name}{f' ×{n}' * (n > 1)}" for key, n in Counter(view.hand).items())
    kit = ", ".join(f"{CARDS[key].name}{' (spent)' * (key in me.spent)}" for key in me.kit + me.parts)
    lines = [f"You are at **{track.place(me.at)}** with {me.vp} VP. {traits(me)}.", ball]
    return "\n".join([*lines, f"Hand: {hand or 'empty'}.", *[f"Kit: {kit}."] * bool(kit)])


def describe(view: View) -> str:
    track = view.track
    holder = "loose" if view.carrier is None else f"carried by {view.name(view.carrier)}"
    lines = [f"{heading(view)}. {track_line(view)} The ball is {holder} at {track.place(view.ball)}."]
    for index, racer in enumerate(view.racers):
        where = "destroyed" if racer.destroyed else f"at {track.place(racer.at)}"
        if racer.rank:
            lines.append(f"{view.name(index)}: {where}.")
        elif view.phase != "build":
            lines.append(
                f"{view.name(index)}: {racer.vp} VP, lap {racer.laps + 1}, {where}. {traits(racer)}."
            )
    if view.teams != "off":
        lines.append(" against ".join(f"{view.side(team)} ({view.scores[team]} VP)" for team in (0, 1)) + ".")
    return "\n".join(lines)


def secrets(view: View) -> str:
    lines = []
    if view.phase == "build":
        lines.append(f"Your build: {build_words(view.build) if view.build else 'not chosen yet'}.")
    if view.ranking and view.row:
        lines.append(f"Your draft list: {names(view.ranking)}.")
    if view.bet:
        lines.append(f"Your bet: {bet_words(view, view.bet)}.")
    lines.append(f"Your hand:\n{card_lines(view.hand)}" if view.hand else "Your hand is empty.")
    return "\n".join(lines)
