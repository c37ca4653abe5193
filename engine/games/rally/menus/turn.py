"""The actions of a turn, the choices in a scramble, and the pit's shop."""

from collections.abc import Iterator
from functools import partial

from engine.core.phrases import counted
from engine.core.prompts import Choice, Menu
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES, TRAITS, Card
from engine.games.rally.holdings import holdings
from engine.games.rally.menus import previews
from engine.games.rally.menus.fights import attack_menu, best_odds
from engine.games.rally.menus.setup import SHELVES
from engine.games.rally.phrases import brief, sentences
from engine.games.rally.rules import actions, ball, pit
from engine.games.rally.rules.stunts import stunt_of, targets_of
from engine.games.rally.state import Move, move
from engine.games.rally.view import View
from engine.games.rally.words import condition, kit_words, situation

_MOST_ATTACK_BUTTONS = 3
_MOST_CARDS_NAMED = 3
_MOVE, _STRIDE, _BACK = move(actions.roll_move), move(actions.stride, 1), move(actions.stride, -1)
_END = move(actions.end_early)
_DRAWS = [
    (f"draw {name.lower()}", f"Draw a {name} card", move(actions.draw_card, trait))
    for trait, name in zip(TRAITS, TRAIT_NAMES, strict=True)
]
_DECKS = (
    "mostly boosts to distance",
    "mostly boosts to fights",
    "mostly boosts to Skill, distance and fights",
)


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


def _arrival(view: View, sections: int) -> str:
    return sentences(*previews.arrival(view, sections))


def _stride(view: View) -> str:
    return f"One section, with no roll. {_arrival(view, 1)}"


def _play(view: View, card: Card, target: int) -> str:
    return brief(*previews.playing(view, card, target))


def _plays(view: View, cards: list[Card]) -> Iterator[Choice[Move]]:
    playable = {card: targets for card in cards if (targets := targets_of(view, view.own, card))}
    group = (
        f"Play {' or '.join(card.name for card in playable)}"
        if len(playable) <= _MOST_CARDS_NAMED
        else "Play a card"
    )
    for card, targets in playable.items():
        stunt = stunt_of(card)[0]
        for target in targets:
            yield Choice(
                stunt_words(card, stunt.aimed_at, target),
                partial(_stunt_label, view, card, stunt.aimed_at, target),
                partial(_play, view, card, target),
                move(actions.play_card, card.key, target),
                group=group,
            )


def _draws(view: View) -> Iterator[Choice[Move]]:
    def detail(trait: int) -> str:
        return brief(previews.drawing(view), _DECKS[trait])

    for trait, (words, label, answer) in enumerate(_DRAWS):
        if view.decks[trait]:
            yield Choice(words, label, partial(detail, trait), answer, group="Draw a card")


def _ball_choices(view: View) -> Iterator[Choice[Move]]:
    def detail(*, forwards: bool) -> str:
        return brief(*previews.throwing(view, forwards=forwards, count=1))

    group = "Throw or drop the ball"
    for way, forwards in (("forwards", True), ("backwards", False)):
        answer = move(actions.throw, forwards)
        yield Choice(f"throw {way}", f"Throw {way}", partial(detail, forwards=forwards), answer, group=group)
    yield Choice("drop", "Drop it", lambda: brief(*previews.dropping(view)), move(actions.drop), group=group)


def act_menu(view: View) -> Menu[Move]:
    me, seat, held = view.me, view.own, holdings(view.me, view.hand)
    choices = [
        Choice(
            "move",
            "Move",
            partial(previews.moving, view),
            _MOVE,
            tone="go",
            summary="Roll, then choose where to stop.",
        ),
        Choice(
            "stride",
            "Stride",
            partial(_stride, view),
            _STRIDE,
            summary=lambda: sentences(previews.arrival(view, 1)[0]),
        ),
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
        summary = "Your whole turn: repair, recharge, shop."
        choices.append(
            Choice(
                "pit",
                "Pit stop",
                lambda: sentences(*previews.pit_stop(view)),
                move(pit.pit_stop),
                summary=summary,
            )
        )
    choices.append(Choice("end", "End turn", partial(previews.ending_turn, view), _END))
    choices += [*_plays(view, held.stunts), *_draws(view)]
    if view.carrier == seat:
        choices += _ball_choices(view)
    return Menu(lambda: f"**{counted(view.actions, 'action')} left.**\n{situation(view)}", choices)


def catch_menu(view: View) -> Menu[Move]:
    return Menu(
        "A scramble for the ball, and your Skill gets you there first. **Catch it?**",
        [
            Choice(
                "catch",
                "Catch it",
                f"Carrying it over the line pays {view.track.ball_vp} VP.",
                move(ball.catch, True),
                tone="go",
            ),
            Choice(
                "leave",
                "Leave it",
                "Anyone in the scramble who has not yet declined may catch it.",
                move(ball.catch, False),
            ),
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


def _ware_choice(view: View, ware: pit.Ware) -> Choice[Move]:
    card = CARDS.get(ware.key)
    name = card.name + f" ({card.slot})" * bool(card.slot) if card else f"+1 {ware.key.title()}"
    worse = ", a downgrade" * (sum(ware.points) < sum(view.me.points))
    return Choice(
        f"buy {ware.key}",
        f"{name}{worse} · {ware.price} VP",
        lambda: brief(*previews.purchase(view, ware)),
        move(pit.buy, ware),
        group=SHELVES[card.kind] if card else "",
    )


def shop_menu(view: View) -> Menu[Move]:
    choices = [_ware_choice(view, ware) for ware in pit.wares(view, view.own)]
    offer = "What you spend comes off your score." if choices else "There is nothing more that you can buy."
    return Menu(
        f"**The pit's shop.** You have {view.me.vp} VP. "
        f"{offer}\n{sentences(condition(view.me), kit_words(view.me))}",
        [*choices, Choice("done", "Leave the pit", "Ends your turn.", move(pit.leave), tone="go")],
    )
