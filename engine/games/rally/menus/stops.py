"""Where to stop, once a move is rolled."""

from functools import partial
from operator import attrgetter

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.rally import effects as fx
from engine.games.rally.cards import names
from engine.games.rally.holdings import holdings
from engine.games.rally.menus.turn import sights
from engine.games.rally.rules import actions
from engine.games.rally.state import Move, move
from engine.games.rally.stops import Stops
from engine.games.rally.tuning import VERSIONS
from engine.games.rally.view import View
from engine.games.rally.words import situation

_MOST_BUTTONS = 7
_FREE, _ALL_IN = "Farthest free", "With cards"
_ANSWERS = [
    (f"stop {n}", move(actions.stop, n))
    for n in range(max(rules.longest_move for rules in VERSIONS.values()) + 1)
]


def _landmarks(view: View, stops: Stops) -> dict[int, str]:
    """The stops that matter, each with a short label."""
    me, track = view.me, view.track
    here, marks = track.index(me.at), {stops.free: _FREE}
    marks.setdefault(stops.farthest, _ALL_IN)
    wanted = [] if view.carrier == view.seat else [(track.index(view.ball), "The ball")]
    if here:
        wanted.append((0, "The line and pit"))
    wanted += [
        (track.index(racer.at), view.name(index))
        for index, racer in enumerate(view.racers)
        if racer.team != me.team and not racer.destroyed
    ]
    if me.spent or me.points != me.full:
        wanted += [
            (index, "The pit" if section.pit else "Recharge")
            for index, section in enumerate(track.sections)
            if section.pit or (section.recharge and me.spent and index != here)
        ]
    for index, label in wanted:
        ahead = (index - here) % track.size
        if ahead < len(stops.sections) and len(marks) < _MOST_BUTTONS:
            distance = stops.sections[ahead]
            if marks.get(distance) in (None, _FREE, _ALL_IN):
                marks[distance] = label
    for distance in stops.sections:
        if distance > stops.free and len(marks) < _MOST_BUTTONS:
            marks.setdefault(distance, track.place(me.at + distance))
    return marks


def _cost(stops: Stops, distance: int) -> str:
    cards = stops.cards(distance)
    return f"Spends {names(cards)}." if cards else "No cards."


def _detail(view: View, stops: Stops, distance: int) -> str:
    at = view.me.at + distance
    seen = sights(view, at)
    return (
        f"**{view.track.place(at)}**{': ' + ', '.join(seen) if seen else ''}. "
        f"{distance} distance, {stops.skill(distance)} Skill. {_cost(stops, distance)}"
    )


def _label(view: View, distance: int) -> str:
    at, track = view.me.at + distance, view.track
    return f"Go {distance}: {track.place(at)}, space {track.offset(at) + 1} of {track.section(at).distance}"


def stop_menu(view: View) -> Menu[Move]:
    roll, held = view.roll, holdings(view.me, view.hand)
    assert roll
    stops = Stops(view, view.me.at, roll, held)
    marks = _landmarks(view, stops)
    choices: list[Choice[Move]] = []
    for n in range(stops.farthest, -1, -1):
        words, answer = _ANSWERS[n]
        if n in marks:
            label = f"Go {n}: {marks[n]}" if n else "Stay put"
            detail = partial(_detail, view, stops, n)
            choices.append(Choice(words, label, detail, answer, tone="go" if n == stops.free else "plain"))
        else:
            choices.append(
                Choice(
                    words,
                    partial(_label, view, n),
                    partial(_short_cost, stops, n),
                    answer,
                    None,
                    "Other stops",
                )
            )
    choices.sort(key=attrgetter("group"))
    if stops.farthest > stops.free:
        choices += [
            Choice(
                f"add {card.key}",
                card.name,
                card.text,
                move(actions.add_card, card.key),
                group="Add a card yourself",
            )
            for card in held.boosts
            if fx.DISTANCE in card.effects or fx.GRIP in card.effects
        ]
    left = f"Then {counted(view.actions, 'more action')}." if view.actions else "This is your last action."
    return Menu(
        lambda: (
            f"You have **{roll.distance} distance** and **{roll.skill} Skill** ({roll.dice}). "
            f"**Where do you stop?** {left}\n{situation(view)}"
        ),
        choices,
    )


def _short_cost(stops: Stops, distance: int) -> str:
    cards = stops.cards(distance)
    return f"Spends {len(cards)} cards." if len(cards) > 6 else _cost(stops, distance)
