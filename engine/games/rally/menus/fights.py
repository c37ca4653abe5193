"""Attacking, defending, and cards after the rolls."""

from collections.abc import Callable
from functools import partial

from engine.core.prompts import Choice, Menu
from engine.games.rally.blows import outcome, outcomes
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.holdings import Keys, fight_value, holdings
from engine.games.rally.odds import (
    attack_odds,
    best_stance,
    fight_dice,
    initiative,
    most_dice,
)
from engine.games.rally.orders import pair_words
from engine.games.rally.phrases import percent
from engine.games.rally.rules import actions, combat, damage
from engine.games.rally.state import Move, Stance, move
from engine.games.rally.view import PAIRS, Pair, View
from engine.games.rally.words import condition, situation

# By band: what a player types, and what happens.
RESULTS = {
    5: ("crush", "You win by 5 or more: they take damage, drop the ball and fall back."),
    3: ("floor", "You win by 3 or 4: they take damage and drop the ball."),
    1: ("win", "You win by 1 or 2: they take damage."),
    0: ("tie", "A tie: nobody is hurt, and the ball is fumbled."),
    -1: ("hold on", "You lose by 1 or 2: you take damage."),
    -3: ("stand", "You lose by 3 or 4: you take damage and drop the ball."),
    -5: ("fall", "You lose by 5 or more: you take damage, drop the ball and fall back."),
}


def _pair(pair: Pair) -> str:
    return f"{TRAIT_NAMES[pair[0]]} & {TRAIT_NAMES[pair[1]]}"


def _spending(stance: Stance) -> str:
    return f", spending {names(stance.cards)}" if stance.cards else ""


def weapons_for(view: View, target: int) -> list[str]:
    """Bare hands come last."""
    return holdings(view.me, view.hand).reaching(view.track.lead(view.me.at, view.racers[target].at))


def usual_weapons(view: View, target: int) -> list[str]:
    return [weapon for weapon in weapons_for(view, target) if weapon] or [""]


def _strongest(view: View, weapon: str) -> Stance:
    best = best_stance(view.me.points, holdings(view.me, view.hand), True)
    return Stance(best.traits, weapon, best.cards)


def _odds(view: View, target: int, stance: Stance) -> str:
    odds = attack_odds(view, target, stance)
    ball = {target: "knock the ball loose", view.own: "drop the ball"}.get(
        -1 if view.carrier is None else view.carrier
    )
    loose = f" · {ball} {percent(odds.loose)}" if ball else ""
    return f"Win {percent(odds.win)}{loose} · be hurt {percent(odds.hurt)}"


def best_odds(view: View, target: int) -> str:
    stances = [_strongest(view, weapon) for weapon in usual_weapons(view, target)]
    best = max(stances, key=lambda stance: attack_odds(view, target, stance).win)
    return _odds(view, target, best) + (", with cards" if best.cards else "")


def _picker(
    lists: list[list[str]], chosen: Keys, finish: Callable[[Keys], Move], tell: Callable[[Keys], str]
) -> Menu[Move]:
    """One card at most from each list, a list at a time."""

    def choice(words: str, label: str, cards: Keys) -> Choice[Move]:
        if len(lists) > 1:
            return Choice(words, label, then=partial(_picker, lists[1:], cards, finish, tell))
        return Choice(words, label, partial(tell, cards), finish(cards))

    deck = CARDS[lists[0][0]].trait
    return Menu(
        "**Use an ability?**" if deck is None else f"**Play a {TRAIT_NAMES[deck]} card?**",
        [
            *[
                choice(
                    key,
                    f"{CARDS[key].name} +{fight_value(key, True) or fight_value(key, False)}",
                    (*chosen, key),
                )
                for key in lists[0]
            ],
            choice("none", "None", chosen),
        ],
    )


def _own_way(
    view: View, rival: int, attacking: bool, stance: Stance, tell: Callable[[Stance], str]
) -> Choice[Move]:
    """A pair of traits and a weapon, and then cards if they cannot wait for the rolls."""

    def finish(cards: Keys) -> Move:
        chosen = Stance(stance.traits, stance.weapon, cards)
        return move(actions.attack, rival, chosen) if attacking else move(combat.defend, chosen)

    def cards_menu() -> Menu[Move]:
        return _picker(lists, (), finish, lambda cards: tell(Stance(stance.traits, stance.weapon, cards)))

    words = f"{pair_words(stance.traits)} {stance.weapon}".strip()
    label = _pair(stance.traits) + (f", {CARDS[stance.weapon].name}" if stance.weapon else "")
    lists = (
        []
        if initiative(view, view.own, rival)
        else holdings(view.me, view.hand).playable(stance.traits, attacking)
    )
    if lists:
        return Choice(words, label, partial(tell, stance), then=cards_menu, group="Choose for yourself")
    return Choice(words, label, partial(tell, stance), finish(()), group="Choose for yourself")


def _timing(view: View, rival: int) -> str:
    if initiative(view, view.own, rival):
        return "You have the initiative, so you choose cards after seeing both rolls."
    return "You must choose cards before the rolls."


def attack_menu(view: View, target: int) -> Menu[Move]:
    late, odds = initiative(view, view.own, target), partial(_odds, view, target)

    def detail(stance: Stance) -> str:
        if late and stance.cards:
            plain = odds(Stance(stance.traits, stance.weapon))
            return f"{_pair(stance.traits)}. {plain}.\nWith {names(stance.cards)}, if needed: {odds(stance)}."
        return f"{_pair(stance.traits)}{_spending(stance)}. {odds(stance)}."

    choices: list[Choice[Move]] = []
    for weapon in usual_weapons(view, target):
        best, words, label = (
            _strongest(view, weapon),
            weapon or "fists",
            CARDS[weapon].name if weapon else "Fists",
        )
        chosen = Stance(best.traits, weapon) if late else best
        choices.append(
            Choice(words, label, partial(detail, best), move(actions.attack, target, chosen), tone="go")
        )
        if chosen.cards:
            plain = Stance(most_dice(view.me.points), weapon)
            answer = move(actions.attack, target, plain)
            choices.append(Choice(f"{words} only", f"{label} only", partial(detail, plain), answer))
    for weapon in weapons_for(view, target):
        choices += [_own_way(view, target, True, Stance(pair, weapon), odds) for pair in PAIRS]
    return Menu(
        lambda: (
            f"**Attack {view.name(target)}** ({condition(view.racers[target])}). You each gain 1 VP, and the "
            f"winner 1 more. {_timing(view, target)}\n"
            "The odds are against their two highest traits, before any card "
            "or ability that they play."
        ),
        choices,
    )


def defend_menu(view: View) -> Menu[Move]:
    assert view.bout
    me, rival = view.me, view.bout.rival

    def tell(stance: Stance) -> str:
        return f"{_pair(stance.traits)}: {fight_dice(me, stance.traits)} dice{_spending(stance)}."

    best = best_stance(me.points, holdings(me, view.hand), False)
    best = Stance(best.traits) if initiative(view, view.own, rival) else best
    return Menu(
        lambda: (
            f"**{view.name(rival)} attacks you!** ({condition(view.racers[rival])}.) {_timing(view, rival)}\n"
            + situation(view)
        ),
        [
            Choice("defend", "Defend", partial(tell, best), move(combat.defend, best), tone="go"),
            *[_own_way(view, rival, False, Stance(pair), tell) for pair in PAIRS],
        ],
    )


def stance_words(view: View, rival: int, stance: Stance) -> str:
    """The answer to `defend_menu` that means this."""
    if initiative(view, view.own, rival):
        return pair_words(stance.traits)
    lists = holdings(view.me, view.hand).playable(stance.traits, attacking=False)
    cards = [next((key for key in keys if key in stance.cards), "none") for keys in lists]
    return " ".join([pair_words(stance.traits), *cards])


def _late(cards: Keys) -> Move:
    return move(combat.play_late, cards)


def cards_menu(view: View) -> Menu[Move]:
    bout, held = view.bout, holdings(view.me, view.hand)
    assert bout
    ways = outcomes(view, bout)
    choices = [
        Choice(
            RESULTS[result][0],
            names(cards) or "No cards",
            RESULTS[result][1],
            _late(cards),
            tone="go" if result == max(ways) else "plain",
        )
        for result, cards in reversed(ways.items())
    ]
    if lists := held.playable(bout.traits, bout.attacking):
        picker = partial(_picker, lists, (), _late, lambda cards: RESULTS[outcome(bout, cards)][1])
        choices.append(Choice("cards", "Choose for yourself", then=picker))
    return Menu(
        f"You have **{bout.total}**, and {view.name(bout.rival)} has **{bout.against}**. Play cards?", choices
    )


def spoils_menu(view: View) -> Menu[Move]:
    assert view.asked
    loser = view.asked.other
    return Menu(
        f"{view.name(loser)} must give up a card. **Which one?**",
        [
            Choice(f"take {key}", CARDS[key].name, CARDS[key].text, move(damage.strip, loser, key))
            for key in view.racers[loser].kit
        ],
    )
