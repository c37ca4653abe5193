"""Attacking, defending, and cards after the rolls."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.rally import effects as fx
from engine.games.rally.blows import DROP, KNOCK, outcome, outcomes
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES
from engine.games.rally.holdings import Keys, fight_value, holdings
from engine.games.rally.menus.previews import fight_result
from engine.games.rally.odds import (
    attack_odds,
    best_stance,
    fight_dice,
    initiative,
    most_dice,
)
from engine.games.rally.orders import pair_words
from engine.games.rally.phrases import percent, sentences
from engine.games.rally.rules import actions, combat, damage
from engine.games.rally.rules.combat import FIGHT_VP, WINNER_VP
from engine.games.rally.state import Move, Stance, move
from engine.games.rally.view import PAIRS, Pair, Racer, View
from engine.games.rally.words import condition, kit_words, situation

# What a player types for each band.
RESULTS = {5: "crush", 3: "floor", 1: "win", 0: "tie", -1: "hold on", -3: "stand", -5: "fall"}
_DEFENSIVE = (fx.GUARD, fx.BLOCK, fx.ARMOUR, fx.REFLEX)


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
    best = best_stance(view.me.points, holdings(view.me, view.hand), attacking=True)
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
                    f"{CARDS[key].name} "
                    f"+{fight_value(key, attacking=True) or fight_value(key, attacking=False)}",
                    (*chosen, key),
                )
                for key in lists[0]
            ],
            choice("none", "None", chosen),
        ],
    )


def _own_way(
    view: View, rival: int, stance: Stance, tell: Callable[[Stance], str], *, attacking: bool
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
        return Choice(
            words, label, partial(tell, stance), then=cards_menu, group="Choose traits and cards yourself"
        )
    return Choice(words, label, partial(tell, stance), finish(()), group="Choose traits and cards yourself")


def _timing(view: View, rival: int) -> str:
    if initiative(view, view.own, rival):
        return "You are faster, so you choose cards after seeing both rolls."
    return "You are not faster, so you choose cards before the rolls."


def attack_menu(view: View, target: int) -> Menu[Move]:
    late, odds = initiative(view, view.own, target), partial(_odds, view, target)

    def detail(stance: Stance) -> str:
        if late and stance.cards:
            plain = odds(Stance(stance.traits, stance.weapon))
            return f"{_pair(stance.traits)}. {plain}.\nWith {names(stance.cards)}, if needed: {odds(stance)}."
        return f"{_pair(stance.traits)}{_spending(stance)}. {odds(stance)}."

    def offer(
        words: str, label: str, shown: Stance, chosen: Stance, tone: Literal["go", "plain"]
    ) -> Choice[Move]:
        answer = move(actions.attack, target, chosen)
        return Choice(words, label, partial(detail, shown), answer, tone=tone, summary=partial(odds, chosen))

    choices: list[Choice[Move]] = []
    for weapon in usual_weapons(view, target):
        best, words = _strongest(view, weapon), weapon or "fists"
        label = f"Attack with the {CARDS[weapon].name}" if weapon else "Attack"
        chosen = Stance(best.traits, weapon) if late else best
        playing = f", playing {counted(len(chosen.cards), 'card')}" * bool(chosen.cards)
        choices.append(offer(words, label + playing, best, chosen, "go"))
        if chosen.cards:
            plain = Stance(most_dice(view.me.points), weapon)
            choices.append(offer(f"{words} only", f"{label}, keeping your cards", plain, plain, "plain"))
    for weapon in weapons_for(view, target):
        choices += [_own_way(view, target, Stance(pair, weapon), odds, attacking=True) for pair in PAIRS]
    return Menu(partial(_attack_text, view, target), choices)


def _open_kit(racer: Racer) -> str:
    """With the text of whatever helps in a defence."""
    ready = [CARDS[key] for key in racer.kit + racer.parts if key not in racer.spent]
    helps = [f"{card.name}: {card.does}" for card in ready if any(e in card.effects for e in _DEFENSIVE)]
    return sentences(f"their kit: {kit_words(racer) or 'none'}", *helps)


def _attack_text(view: View, target: int) -> str:
    rival, stake = view.racers[target], ""
    if view.carrier in (target, view.seat):
        stake = f" A carrier who ties, or loses by {DROP} or more, drops the ball."
        if view.carrier_is_alone:
            stake = (
                " The carrier is alone, and takes a dropped ball straight back unless beaten by "
                f"{KNOCK} and sent back."
            )
    unseen = (
        ""
        if rival.rank
        else "\n-# The odds are against their two highest traits, before any card that they play."
    )
    return (
        f"**Attack {view.name(target)}** ({condition(rival)}). {_open_kit(rival)}\n"
        f"You gain {FIGHT_VP} VP, and {WINNER_VP} more if you win. The loser takes damage.{stake} "
        f"{_timing(view, target)}{unseen}"
    )


def defend_menu(view: View) -> Menu[Move]:
    assert view.bout
    me, rival = view.me, view.bout.rival
    weapon = f" with the {CARDS[view.bout.weapon].name}" if view.bout.weapon else ""

    def tell(stance: Stance) -> str:
        return f"{_pair(stance.traits)}: {fight_dice(me, stance.traits)} dice{_spending(stance)}."

    best = best_stance(me.points, holdings(me, view.hand), attacking=False)
    best = Stance(best.traits) if initiative(view, view.own, rival) else best
    return Menu(
        lambda: (
            f"**{view.name(rival)} attacks you{weapon}!** ({condition(view.racers[rival])}.) "
            f"{_timing(view, rival)}\n" + situation(view)
        ),
        [
            Choice("defend", "Defend", partial(tell, best), move(combat.defend, best), tone="go"),
            *[_own_way(view, rival, Stance(pair), tell, attacking=False) for pair in PAIRS],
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
            RESULTS[result],
            f"Play {names(cards) or 'no cards'}",
            partial(fight_result, view, bout, result),
            _late(cards),
            tone="go" if result == max(ways) else "plain",
        )
        for result, cards in reversed(ways.items())
    ]
    if lists := held.playable(bout.traits, bout.attacking):
        picker = partial(
            _picker, lists, (), _late, lambda cards: fight_result(view, bout, outcome(bout, cards))
        )
        choices.append(Choice("cards", "Choose for yourself", then=picker))
    return Menu(
        f"You have **{bout.total}**, and {view.name(bout.rival)} has **{bout.against}**. Play cards?"
        + "\n-# A card in their hand may yet stop the damage or save the ball."
        * (not view.racers[bout.rival].rank),
        choices,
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
