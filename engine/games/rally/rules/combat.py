"""A fight, from the attack to what it does to the loser."""

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally import orders
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES, TRAITS
from engine.games.rally.holdings import Keys
from engine.games.rally.odds import (
    DROP,
    KNOCK,
    attack_effects,
    cards_value,
    fight_bonus,
    fight_dice,
    initiative,
    outcomes,
)
from engine.games.rally.rules.ball import knock_loose, may_catch, take_ball
from engine.games.rally.rules.damage import repair
from engine.games.rally.rules.hands import consult, held, note_use, spend
from engine.games.rally.rules.rolls import roll
from engine.games.rally.rules.scoring import score
from engine.games.rally.rules.travel import fall_back
from engine.games.rally.state import Fight, Fighter, Stance, State, bout
from engine.games.rally.view import Clash, Step

_VERBS = ("slams into", "swings at", "charges", "tears into", "goes for")


def _fight(state: State) -> Fight:
    assert state.fight
    return state.fight


def _asks(state: State, who: int) -> bool:
    return state.race.live and not state.race.racers[who].rank


def begin_fight(state: State, context: MoveContext, who: int, target: int, stance: Stance) -> None:
    race = state.race
    state.fight = Fight(Fighter(who, stance), Fighter(target))
    verb = _VERBS[(race.round + race.actions + who) % len(_VERBS)]
    weapon = f" with the {CARDS[stance.weapon].name}" if stance.weapon else ""
    context.say(f"**{race.name(who)} {verb} {race.name(target)}**{weapon}!")
    context.reveal()  # A live defender has seen it coming.
    if _asks(state, target):
        state.asked = Step("defend", target, who)
    else:
        defend(state, context, target, orders.defence(consult(state, context, target), who))


def defend(state: State, context: MoveContext, who: int, stance: Stance) -> None:
    race, fight = state.race, _fight(state)
    attacker, weapon = fight.attacker.who, fight.attacker.stance.weapon
    fight.defender.stance, fight.force = stance, held(state, attacker).armed(weapon, fx.FORCE)
    _roll(state, context, fight.attacker, attack_effects(race, attacker, who))
    _roll(state, context, fight.defender, [fx.GUARD])
    _play(state, fight.attacker, fight.attacker.stance.cards)
    _play(state, fight.defender, stance.cards)
    # In a live fight the faster is asked even with nothing to play, or everyone would learn that.
    if initiative(race, attacker, who):
        both_live = _asks(state, who) and _asks(state, attacker)
        if both_live or len(outcomes(held(state, attacker), bout(fight, attacker))) > 1:
            state.asked = Step("cards", attacker, who)
            return
    elif initiative(race, who, attacker):
        if _asks(state, who):
            state.asked = Step("cards", who, attacker)
            return
        _play(state, fight.defender, orders.late_cards(consult(state, context, who), bout(fight, who)))
    _settle(state, context)


def play_late(state: State, context: MoveContext, who: int, cards: Keys) -> None:
    fight = _fight(state)
    _play(state, fight.attacker if fight.attacker.who == who else fight.defender, cards)
    _settle(state, context)


def _roll(state: State, context: MoveContext, fighter: Fighter, effects: list[fx.Effect]) -> None:
    racer, stance = state.race.racers[fighter.who], fighter.stance
    total, faces = roll(context, fight_dice(racer, stance.traits))
    bonus = fight_bonus(racer, held(state, fighter.who), stance.weapon, effects)
    fighter.total = total + bonus
    fighter.dice = f"{TRAIT_NAMES[stance.traits[0]]} & {TRAIT_NAMES[stance.traits[1]]} {faces}"
    if bonus:
        fighter.dice += f", bonus {bonus}"
    if stance.weapon:
        note_use(state, fighter.who, stance.weapon)


def _play(state: State, fighter: Fighter, cards: Keys) -> None:
    if cards:
        value = cards_value(cards, fighter is _fight(state).attacker)
        spend(state, fighter.who, cards)
        fighter.total += value
        fighter.dice += f", {names(cards)} {value}"


def _settle(state: State, context: MoveContext) -> None:
    race, fight = state.race, _fight(state)
    attacker, defender = fight.attacker, fight.defender
    race.charging = False
    race.clashes += (
        Clash(race.racers[defender.who].at, attacker.who, defender.who, attacker.total, defender.total),
    )
    sums = f"**{attacker.total}** ({attacker.dice}) against **{defender.total}** ({defender.dice})"
    score(state, attacker.who, 1, "fights")
    score(state, defender.who, 1, "fights")
    if attacker.total == defender.total:
        context.say(f"{sums}: dead level, 1 VP each.")
        if race.carrier in (attacker.who, defender.who):
            knock_loose(state, context, attacker.who if race.carrier == attacker.who else defender.who)
        return
    won = attacker.total > defender.total
    winner, loser = (attacker.who, defender.who) if won else (defender.who, attacker.who)
    margin = abs(attacker.total - defender.total)
    score(state, winner, 1, "fights")
    state.records[winner].hardest_hit = max(state.records[winner].hardest_hit, margin)
    forced = f", which counts as {margin + fight.force}" if won and fight.force else ""
    context.say(f"{sums}: {race.name(winner)} wins by {margin}{forced}.")
    _punish(state, context, winner, loser, margin + fight.force * won)


def _punish(state: State, context: MoveContext, winner: int, loser: int, margin: int) -> None:
    attacker = _fight(state).attacker
    cards, weapon = held(state, attacker.who), attacker.stance.weapon
    if attacker.who == loser:
        hits = [] if cards.armed(weapon, fx.PARRY) else [Step("hurt", loser, winner)]
    else:
        hits = [Step("hurt", loser, winner, cards.armed(weapon, fx.HOBBLE))] * (
            1 + cards.armed(weapon, fx.REND)
        )
        racer = state.race.racers[winner]
        if cards.armed(weapon, fx.LEECH) and racer.points != racer.full:
            trait = max(TRAITS, key=lambda trait: racer.full[trait] - racer.points[trait])
            repair(racer, trait, cards.armed(weapon, fx.LEECH))
            context.say(
                f"{state.race.name(winner)} leeches {TRAIT_NAMES[trait]} back to {racer.points[trait]}."
            )
    state.then(*hits, Step("fall", loser, winner, margin))


def fall(state: State, context: MoveContext, step: Step) -> None:
    """After the damage: `who` lost to `other` by the margin `n`."""
    race, attacker = state.race, _fight(state).attacker
    if step.n >= DROP and race.carrier == step.who and knock_loose(state, context, step.who):
        hooked = attacker.who == step.other and held(state, step.other).armed(
            attacker.stance.weapon, fx.SNATCH
        )
        if hooked and may_catch(race, step.other):
            take_ball(state, context, step.other, "hooks")
    if step.n >= KNOCK:
        fall_back(state, context, step.who, 1)
