"""A fight, from the attack to what it does to the loser."""

from engine.core.contract import MoveContext
from engine.games.rally import effects as fx
from engine.games.rally import orders
from engine.games.rally.blows import DROP, HURT, KNOCK, hits_dealt, outcomes
from engine.games.rally.cards import CARDS, names
from engine.games.rally.effects import TRAIT_NAMES, TRAITS
from engine.games.rally.holdings import Keys, cards_value
from engine.games.rally.odds import attack_effects, fight_bonus, fight_dice, initiative
from engine.games.rally.rules.ball import knock_loose, take_ball
from engine.games.rally.rules.damage import repair
from engine.games.rally.rules.hands import consult, held, note_use, spend
from engine.games.rally.rules.rolls import roll
from engine.games.rally.rules.scoring import score
from engine.games.rally.rules.travel import fall_back
from engine.games.rally.state import Fight, Fighter, Stance, State, bout, view
from engine.games.rally.view import Clash, Step

FIGHT_VP = 1  # For each fighter.
WINNER_VP = 1  # Besides.
_VERBS = {HURT: "gets the better of", DROP: "batters", KNOCK: "flattens"}  # By margin.


def _fight(state: State) -> Fight:
    assert state.fight
    return state.fight


def _asks(state: State, who: int) -> bool:
    return state.race.live and not state.race.racers[who].rank


def begin_fight(state: State, context: MoveContext, who: int, target: int, stance: Stance) -> None:
    state.fight = Fight(Fighter(who, stance), Fighter(target))
    context.reveal()  # A live defender has seen it coming.
    if _asks(state, target):
        context.say(f"{state.race.name(who)} goes for {state.race.name(target)}…")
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
    if initiative(race, attacker, who):
        if _has_a_say(state, attacker, is_live=_asks(state, who) and _asks(state, attacker)):
            state.asked = Step("cards", attacker, who)
            return
    elif initiative(race, who, attacker):
        if _asks(state, who) and _has_a_say(state, who, is_live=True):
            state.asked = Step("cards", who, attacker)
            return
        _play(state, fight.defender, orders.late_cards(consult(state, context, who), bout(fight, who)))
    _settle(state, context)


def _has_a_say(state: State, who: int, *, is_live: bool) -> bool:
    """Whether the faster fighter is asked for cards."""
    if is_live and not state.race.rules.skips_idle_choices:
        return True
    return len(outcomes(view(state, who), bout(_fight(state), who))) > 1


def play_late(state: State, context: MoveContext, who: int, cards: Keys) -> None:
    fight = _fight(state)
    _play(state, fight.attacker if fight.attacker.who == who else fight.defender, cards)
    _settle(state, context)


def _roll(state: State, context: MoveContext, fighter: Fighter, effects: list[fx.Effect]) -> None:
    racer, stance = state.race.racers[fighter.who], fighter.stance
    total, faces = roll(context, fight_dice(racer, stance.traits))
    bonus = fight_bonus(state.race, racer, held(state, fighter.who), stance.weapon, effects)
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
    won = attacker.total > defender.total
    winner, loser = (attacker.who, defender.who) if won else (defender.who, attacker.who)
    margin = abs(attacker.total - defender.total)
    pay = {winner: FIGHT_VP + WINNER_VP * bool(margin), loser: FIGHT_VP}
    for who, vp in pay.items():
        score(state, who, vp, "fights")
    _tell(state, context, pay)
    if margin:
        state.records[winner].hardest_hit = max(state.records[winner].hardest_hit, margin)
        _punish(state, context, winner, loser, margin + fight.force * won)
    elif race.carrier in pay:
        knock_loose(state, context, race.carrier)


def _tell(state: State, context: MoveContext, pay: dict[int, int]) -> None:
    race, fight = state.race, _fight(state)
    attack, defence = fight.attacker, fight.defender
    attacker, defender, margin = race.name(attack.who), race.name(defence.who), attack.total - defence.total
    forced = ""
    if margin > 0:
        verb = _VERBS[max(least for least in _VERBS if least <= margin + fight.force)]
        weapon = f" with the {CARDS[attack.stance.weapon].name}" if attack.stance.weapon else ""
        told = f"**{attacker} {verb} {defender}**{weapon}"
        forced = f" The margin counts as {margin + fight.force}." if fight.force else ""
    elif margin:
        told = f"**{defender} beats off {attacker}'s attack**"
    else:
        told = f"**{attacker} fights {defender} to a tie**"
    paid = [f"{race.name(who)} +{vp}" for who, vp in pay.items() if not race.racers[who].rank]
    if len(paid) > 1:  # The winner is named first, so the names need no repeating.
        paid = [f"+{vp}" for vp in pay.values()]
    context.say(f"{told} ({' and '.join(paid)} VP).")
    context.footnote(
        f"Attack {attack.total} ({attack.dice}) against defence {defence.total} ({defence.dice}).{forced}"
    )


def _punish(state: State, context: MoveContext, winner: int, loser: int, margin: int) -> None:
    attacker = _fight(state).attacker
    cards, weapon, attack_won = held(state, attacker.who), attacker.stance.weapon, attacker.who == winner
    racer = state.race.racers[winner]
    if attack_won and cards.armed(weapon, fx.LEECH) and racer.points != racer.full:
        trait = max(TRAITS, key=lambda trait: racer.full[trait] - racer.points[trait])
        repair(racer, trait, cards.armed(weapon, fx.LEECH))
        context.say(f"{state.race.name(winner)} leeches {TRAIT_NAMES[trait]} back to {racer.points[trait]}.")
    hit = Step("hobble" if attack_won and cards.armed(weapon, fx.HOBBLE) else "hurt", loser, winner)
    state.then(*[hit] * hits_dealt(cards, weapon, attack_won=attack_won), Step("fall", loser, winner, margin))


def fall(state: State, context: MoveContext, step: Step) -> None:
    """After the damage: `who` lost to `other`."""
    race, attacker = state.race, _fight(state).attacker
    if step.margin >= DROP and race.carrier == step.who and knock_loose(state, context, step.who):
        hooked = attacker.who == step.other and held(state, step.other).armed(
            attacker.stance.weapon, fx.SNATCH
        )
        if hooked and race.may_catch(step.other):
            take_ball(state, context, step.other, "hooks")
    if step.margin >= KNOCK:
        fall_back(state, context, step.who, 1)
