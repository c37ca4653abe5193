"""Where to stop, once a move is rolled."""

from dataclasses import replace
from functools import partial

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.rally import effects as fx
from engine.games.rally.cards import names
from engine.games.rally.holdings import holdings
from engine.games.rally.menus.previews import sights
from engine.games.rally.phrases import brief, sentences
from engine.games.rally.rules import actions
from engine.games.rally.state import Move, move
from engine.games.rally.stops import Stops
from engine.games.rally.view import View
from engine.games.rally.words import situation

_MOST_BUTTONS = 5
_MOST_CARDS_NAMED = 2  # In a drop-down.
_OTHERS = "Other stops"


def stops_of(view: View) -> Stops:
    assert view.roll
    return Stops(view, view.me.at, view.roll, holdings(view.me, view.hand))


def _buttons(view: View, stops: Stops, distinct: list[int]) -> list[int]:
    """The farthest free stop, those where something is, and then those that cards reach. Two at least."""
    me, track = view.me, view.track
    sections = {track.index(racer.at) for racer in view.racers if racer is not me and not racer.destroyed}
    if me.points != me.full:
        sections |= {index for index, section in enumerate(track.sections) if section.pit}
    cheapest = distinct[: len(stops.sections)]
    ball = [n for n in cheapest if not track.lead(me.at + n, view.ball) and view.carrier != view.seat]
    met = [n for n in reversed(cheapest) if track.index(me.at + n) in sections]
    beyond = [n for n in reversed(cheapest) if n > stops.free]
    wanted = list(dict.fromkeys([stops.free, *ball, *beyond[:1], *met, *beyond]))
    if len(wanted) == 1:
        wanted += [n for n in reversed(distinct) if n != stops.free][:1]
    return sorted(wanted[:_MOST_BUTTONS], reverse=True)


def _tag(view: View, distance: int) -> str:
    return next((sight.tag for sight in sights(view, view.me.at + distance) if sight.tag), "")


def _label(view: View, stops: Stops, distance: int) -> str:
    track, to = view.track, view.me.at + distance
    if distance not in stops.distinct()[: len(stops.sections)]:
        return f"{track.place(to)}, space {track.offset(to) + 1} of {track.section(to).distance}"
    tag = _tag(view, distance)
    verb = "Stay in" if track.zone(to) == track.zone(view.me.at) else "To"
    return f"{verb} {track.place(to)}" + f", {tag}" * bool(tag)


def _cost(stops: Stops, distance: int) -> str:
    cards = stops.cards(distance)
    return f"spends {names(cards)}" if cards else "no cards"


def _short_cost(stops: Stops, distance: int) -> str:
    cards = len(stops.cards(distance))
    return f"spends {cards} cards" if cards > _MOST_CARDS_NAMED else _cost(stops, distance)


def _detail(view: View, stops: Stops, distance: int, *, is_listed: bool) -> str:
    budgets = f"{distance} distance, {stops.skill(distance)} Skill"
    seen = [sight.sentence for sight in sights(view, view.me.at + distance)]
    if is_listed:
        return brief(_short_cost(stops, distance), *seen, budgets)
    unsaid = [sentence for sentence in seen if sentence != _tag(view, distance)]
    return sentences(budgets, _cost(stops, distance), *unsaid)


def _choice(view: View, stops: Stops, distance: int, group: str) -> Choice[Move]:
    return Choice(
        f"stop {distance}",
        partial(_label, view, stops, distance),
        partial(_detail, view, stops, distance, is_listed=bool(group)),
        move(actions.stop, distance),
        group=group,
        tone="go" if distance == stops.free else "plain",
        summary=lambda: sentences(_short_cost(stops, distance)),
    )


def _exact_menu(view: View, stops: Stops, distances: list[int]) -> Menu[Move]:
    """The words go on from "stop", so "stop 7" is one answer wherever it is listed."""
    return Menu(
        "Everyone in a section meets, whichever space they are on. **Which space?**",
        [replace(_choice(view, stops, n, "Spaces"), words=str(n)) for n in distances],
    )


def stop_menu(view: View) -> Menu[Move]:
    roll, stops = view.roll, stops_of(view)
    assert roll
    distinct = stops.distinct()
    buttons = _buttons(view, stops, distinct)
    choices = [_choice(view, stops, n, "") for n in buttons]
    choices += [_choice(view, stops, n, _OTHERS) for n in reversed(distinct) if n not in buttons]
    if rest := [n for n in range(stops.farthest, -1, -1) if n not in distinct]:
        choices.append(
            Choice("stop", "An exact space…", then=partial(_exact_menu, view, stops, rest), group=_OTHERS)
        )
    if stops.farthest > stops.free:
        choices += [
            Choice(
                f"add {card.key}",
                card.name,
                card.text,
                move(actions.add_card, card.key),
                group="Choose a card to add",
            )
            for card in holdings(view.me, view.hand).boosts
            if fx.DISTANCE in card.effects or fx.GRIP in card.effects
        ]

    def text() -> str:
        left = (
            f"Then {counted(view.actions, 'more action')}." if view.actions else "This is your last action."
        )
        return (
            f"You have **{roll.distance} distance** and **{roll.skill} Skill**. {_obstacle(view, stops)}"
            f"**Where do you stop?** {left}\n{situation(view)}\n-# Rolled {roll.dice}."
        )

    return Menu(text, choices)


def _obstacle(view: View, stops: Stops) -> str:
    """Why the free stop falls short of the distance rolled, if it does."""
    assert view.roll
    at = view.me.at + stops.free
    if stops.free >= min(view.roll.distance, view.rules.longest_move):
        return ""
    left = view.roll.skill - stops.skill(stops.free)
    difficulty = view.track.section(at).difficulty
    return f"Leaving {view.track.place(at)} costs {difficulty} Skill, and you would have {left} left. "
