"""Answers as people type them, and why one that is nearly right is refused."""

import re

from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.holdings import holdings
from engine.games.rally.menus.stops import stops_of
from engine.games.rally.rules import setup
from engine.games.rally.view import View
from engine.games.rally.words import PIT_RULE

_TRAITS = [name.lower() for name in TRAIT_NAMES]
_NAMED_POINTS = re.compile(rf"({'|'.join(_TRAITS)})[\s:=]*(\d{{1,2}})(?!\d)[\s,]*")
_BARE_POINTS = re.compile(r"(\d{1,2})[\s,/]+(\d{1,2})[\s,/]+(\d{1,2})")


def _points(text: str) -> list[int] | None:
    """Reads "skill 2 speed 4" and "4/0/2"."""
    text = text.strip().lower()
    if bare := _BARE_POINTS.fullmatch(text):
        return list(map(int, bare.groups()))
    named = _NAMED_POINTS.findall(text)
    if len(dict(named)) != len(named) or len(named) < 2 or _NAMED_POINTS.sub("", text):
        return None
    return [int(dict(named).get(trait, 0)) for trait in _TRAITS]


def tidy_build(text: str) -> str:
    points = _points(text)
    return "speed {} strength {} skill {}".format(*points) if points else text


def explain_build(view: View, text: str) -> str | None:
    points, budget = _points(text), setup.budget(view, view.own)
    if not points:
        return None
    if view.gear:
        return "In this game you buy body parts instead of spreading points."
    if sum(points) != budget:
        return f"Those points add up to {sum(points)}, and you must spread exactly {budget}."
    return f"A trait takes {view.rules.trait_cap} points at most."


def explain_stop(view: View, text: str) -> str | None:
    if re.fullmatch(r"\W*stop\W*\d+\W*", text.lower()):
        return f"Your rolls and cards take you {stops_of(view).farthest} at most."
    return None


def explain_act(view: View, text: str) -> str | None:
    verb, what, *_ = [*re.findall(r"[a-z]+|\d{1,2}", text.lower()), "", ""]
    me, held = view.me, holdings(view.me, view.hand)
    if verb in ("throw", "drop") and view.carrier != view.seat:
        return "You do not have the ball."
    if verb == "pit" and not what:
        return (
            "You have nothing to repair, recharge or buy."
            if view.pit_open
            else f"{PIT_RULE} It takes the whole turn."
        )
    if (verb, what) == ("stride", "back") and not view.track.room_behind(me.at, 1):
        return "Nothing goes backwards into or out of a big jump."
    if verb == "attack":
        targets = view.rivals(view.own, held.reach)
        if not targets or (what.isdigit() and int(what) - 1 not in targets):
            return "You can attack only a rival who is in your section and has had a turn."
    if verb == "play" and (card := CARDS.get(what)):
        if what in me.spent:
            return f"{card.name} is spent until you recharge."
        if what not in view.hand + me.kit + me.parts:
            return f"You do not hold {card.name}."
        if card.timing != "action":
            return f"{card.name} is not played as an action. {card.text}"
        return f"{card.name} cannot be played like that just now. {card.text}"
    return None
