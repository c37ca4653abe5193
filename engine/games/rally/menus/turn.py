"""The actions of a turn, the choices in a scramble, and the pit's shop."""

from functools import partial

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.rally import effects as fx
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import SKILL, SPEED, TRAIT_NAMES, TRAITS, Card
from engine.games.rally.holdings import holdings
from engine.games.rally.menus.fights import attack_menu, best_odds
from engine.games.rally.menus.setup import SHELVES
from engine.games.rally.odds import at_least
from engine.games.rally.phrases import percent
from engine.games.rally.rules import actions, ball, pit
from engine.games.rally.rules.stunts import stunt_of
from engine.games.rally.state import Move, move
from engine.games.rally.view import View
from engine.games.rally.words import condition, situation

_MOST_ATTACK_BUTTONS = 3
_MOVE, _STRIDE, _BACK = move(actions.roll_move), move(actions.stride, 1), move(actions.stride, -1)
_END = Choice("end", "End turn", move=move(actions.end_early))
_DRAWS = [
    Choice(
        f"draw {name.lower()}",
        f"Draw a {name} card",
        "One action.",
        move(actions.draw_card, trait),
        group="Draw",
    )
    for trait, name in zip(TRAITS, TRAIT_NAMES, strict=True)
]
_THROW = "One action. It goes 1d6, and you cannot catch it again this turn."
_CARRYING = [
    Choice("throw forwards", "Throw forwards", _THROW, move(actions.throw, True), group="The ball"),
    Choice("throw backwards", "Throw backwards", _THROW, move(actions.throw, False), group="The ball"),
    Choice(
        "drop", "Drop it", "Free. You cannot catch it again this turn.", move(actions.drop), group="The ball"
    ),
]
_PIT = Choice(
    "pit",
    "Pit stop",
    "Your whole turn: repair, recharge and shop. A carrier drops the ball.",
    move(pit.pit_stop),
)


def sights(view: View, at: int) -> list[str]:
    """What is in a section, the most important first."""
    track, section = view.track, view.track.section(at)
    seen = ["the ball"] if view.carrier is None and not track.lead(at, view.ball) else []
    seen += [
        view.name(index) + " with the ball" * (index == view.carrier)
        for index, racer in enumerate(view.racers)
        if index != view.seat and not racer.destroyed and not track.lead(at, racer.at)
    ]
    return seen + ["the pit"] * section.pit + ["a recharge"] * section.recharge


def _arrival(view: View, sections: int) -> str:
    at = view.track.ahead(view.me.at, sections)
    seen = sights(view, at)
    return f"To {view.track.place(at)}{': ' + ', '.join(seen) if seen else ''}."


def _move_detail(view: View) -> str:
    me, track, held = view.me, view.track, holdings(view.me, view.hand)
    speed, skill = 1 + me.points[SPEED], 1 + me.points[SKILL]
    aim, what = track.ahead(me.at), f"clear {track.place(me.at)}"
    lead = track.lead(me.at, view.ball) % track.size
    if view.carrier == view.seat:
        lead = track.size - track.index(me.at)
    if lead and track.ahead(me.at, lead) - me.at <= 5 * speed:
        aim, what = (
            track.ahead(me.at, lead),
            "reach the line" if view.carrier == view.seat else "reach the ball",
        )
    distance = aim - me.at - held.bonus[fx.PACE]
    toll = track.toll(track.zone(aim)) - track.toll(track.zone(me.at)) - held.bonus[fx.FOOTING]
    plain = at_least(speed, distance) * at_least(skill, toll)
    helped = at_least(speed, distance - held.bonus[fx.DISTANCE]) * at_least(skill, toll - held.bonus[fx.GRIP])
    cards = f", {percent(helped)} with cards" if percent(helped) != percent(plain) else ""
    return f"Roll {speed}d6 distance and {skill}d6 Skill. Chance to {what}: {percent(plain)}{cards}."


def stunt_words(card: Card, aimed_at: str, target: int) -> str:
    if aimed_at == "trait":
        return f"play {card.key} {TRAIT_NAMES[target].lower()}"
    if aimed_at == "way":
        return f"play {card.key} {'forwards' if target else 'backwards'}"
    return f"play {card.key}" + {"racer": f" {target + 1}", "sections": f" {target}", "": ""}[aimed_at]


def _stunt_label(view: View, card: Card, aimed_at: str, target: int) -> str:
    if aimed_at == "racer":
        return f"{card.name}: {view.name(target)}"
    if aimed_at == "sections":
        return f"{card.name}: back to {view.track.place(view.track.ahead(view.me.at, -target))}"
    return (
        f"{card.name}: {stunt_words(card, aimed_at, target).split()[-1].title()}" if aimed_at else card.name
    )


def act_menu(view: View) -> Menu[Move]:
    me, seat, held = view.me, view.own, holdings(view.me, view.hand)
    choices = [
        Choice("move", "Move", partial(_move_detail, view), _MOVE, tone="go"),
        Choice("stride", "Stride", partial(_arrival, view, 1), _STRIDE),
    ]
    if view.track.room_behind(me.at, 1):
        choices.append(Choice("stride back", "Stride back", partial(_arrival, view, -1), _BACK))
    targets = view.rivals(seat, held.reach)
    choices += [
        Choice(
            f"attack {target + 1}",
            f"Attack {view.name(target)}",
            partial(best_odds, view, target),
            then=partial(attack_menu, view, target),
            group="Attack" if len(targets) > _MOST_ATTACK_BUTTONS else "",
            tone="danger",
        )
        for target in targets
    ]
    if pit.worth_stopping(view, seat):
        choices.append(_PIT)
    choices.append(_END)
    plays: list[Choice[Move]] = []
    for card in held.stunts:
        stunt, n = stunt_of(card)
        plays += [
            Choice(
                stunt_words(card, stunt.aimed_at, target),
                partial(_stunt_label, view, card, stunt.aimed_at, target),
                card.text,
                move(actions.play_card, card.key, target),
                group="Play a card",
            )
            for target in stunt.targets(view, seat, n)
        ]
    choices += plays + [draw for draw, left in zip(_DRAWS, view.decks, strict=True) if left]
    if view.carrier == seat:
        choices += _CARRYING
    return Menu(lambda: f"**{counted(view.actions, 'action')} left.**\n{situation(view)}", choices)


def catch_menu(view: View) -> Menu[Move]:
    return Menu(
        "Your Skill gets you to the ball first. **Catch it?**",
        [
            Choice("catch", "Catch it", move=move(ball.catch, True), tone="go"),
            Choice("leave", "Leave it", "The next-highest Skill may catch it.", move(ball.catch, False)),
        ],
    )


def hit_menu(view: View) -> Menu[Move]:
    hits = [
        Choice(
            f"hit {target + 1}",
            f"Hit {view.name(target)}",
            f"{view.racers[target].vp} VP. {condition(view.racers[target])}."
            + " Has the ball." * (target == view.carrier),
            move(ball.hit, target),
            tone="danger",
        )
        for target in ball.hit_targets(view, view.own)
    ]
    return Menu(
        "You are the strongest in the scramble. **Deal one damage?** It is free, and pays no VP.",
        [*hits, Choice("hit nobody", "Hit nobody", move=move(ball.hit, None))],
    )


def advance_menu(view: View) -> Menu[Move]:
    return Menu(
        lambda: f"You are the fastest in the scramble. **Advance one section, for free?**\n{situation(view)}",
        [
            Choice("advance", "Advance", partial(_arrival, view, 1), move(ball.advance, True), tone="go"),
            Choice("stay", "Stay here", move=move(ball.advance, False)),
        ],
    )


def shop_menu(view: View) -> Menu[Move]:
    choices: list[Choice[Move]] = []
    for ware in pit.wares(view, view.own):
        words, answer = f"buy {ware.key}", move(pit.buy, ware)
        if card := CARDS.get(ware.key):
            label = f"{card.name}{f' ({card.slot})' * bool(card.slot)} · {ware.price} VP"
            choices.append(Choice(words, label, card.text, answer, group=SHELVES[card.kind]))
        else:
            choices.append(Choice(words, f"+1 {ware.key.title()} · {ware.price} VP", move=answer))
    return Menu(
        f"**The pit's shop.** You have {view.me.vp} VP to spend. {condition(view.me)}."
        + " A part replaces the one in its slot." * view.gear,
        [*choices, Choice("done", "Leave the pit", move=move(pit.leave), tone="go")],
    )
