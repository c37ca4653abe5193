"""Which decisions a seat has."""

from collections.abc import Callable
from functools import partial

from engine.core.prompts import Menu, Prompt
from engine.games.rally.menus import fights, setup, turn, typed
from engine.games.rally.menus.orders import orders_menu
from engine.games.rally.menus.stops import stop_menu
from engine.games.rally.state import Move, State, view
from engine.games.rally.view import Step, View

Maker = Callable[[View], Menu[Move]]

# By the kind of step that is asked: its menu, and a newcomer's hint.
_ASKED: dict[str, tuple[Maker, str]] = {
    "pick": (setup.draft_menu, "You get two picks. Choose cards that suit your build."),
    "act": (
        turn.act_menu,
        "You have three actions. Stop in the ball's section to pick it up, or attack whoever has it.",
    ),
    "stop": (
        stop_menu,
        "Leaving a section costs its difficulty in Skill. Your hand is replaced next turn, so use it.",
    ),
    "defend": (fights.defend_menu, "Defending is free. If you do not answer, your standing orders do."),
    "cards": (fights.cards_menu, "You are faster, so you see both rolls before you spend anything."),
    "spoils": (fights.spoils_menu, "Damage to a trait that is at 0 costs a card instead."),
    "catch": (turn.catch_menu, "The carrier scores at the line, but draws fewer cards and draws a crowd."),
    "hit": (turn.hit_menu, "Damage takes a point from a random trait."),
    "advance": (turn.advance_menu, "With the ball, get away. Without it, you may want to stay and attack."),
    "shop": (turn.shop_menu, "VP spent here are gone, so buy early in the race or not at all."),
}
_CAUSES = {"act": typed.explain_act, "stop": typed.explain_stop, "build": typed.explain_build}
_BUILD_HINT = "Read the track: long straights reward Speed, and high difficulty rewards Skill."
_LIST_HINT = "A weapon and an ability make a good pair. Three or four cards are usually a long enough list."
_BET_HINT = "You may back yourself to win. A wrong bet costs nothing."


def _menu(make: Maker, state: State, seat: int) -> Menu[Move]:
    return make(view(state, seat))


def prompts(state: State, seat: int) -> list[Prompt[Move]]:
    phase, asked, found = state.race.phase, state.asked, []
    if phase == "over":
        return []
    if asked and asked.who == seat:
        make, hint = _ASKED[asked.kind]
        reacting = state.race.turn != seat
        # One title for all of a turn's steps: it is public, and which step is asked can depend on the hand.
        title = "Draft a card" if phase == "draft" else "Defend yourself" if reacting else "Take your turn"
        undoable = phase == "race" and not reacting and asked.kind != "cards"
        found.append(
            Prompt(
                asked.kind,
                title,
                partial(_menu, make, state, seat),
                hint,
                undoable=undoable,
                is_reaction=reacting,
            )
        )
    if phase != "race":
        found += _before_the_race(state, seat, picking=bool(found))
    found.append(
        Prompt(
            "orders",
            "Standing orders",
            partial(_menu, orders_menu, state, seat),
            optional=True,
            is_orders=True,
            outlasts_turns=True,
        )
    )
    for prompt in found:
        if prompt.key in _CAUSES:
            prompt.explain = partial(_cause, prompt.key, state, seat)
        if prompt.key == "build":
            prompt.tidy = typed.tidy_build
    return found


def _cause(key: str, state: State, seat: int, text: str) -> str | None:
    return _CAUSES[key](view(state, seat), text)


def _before_the_race(state: State, seat: int, *, picking: bool) -> list[Prompt[Move]]:
    race, secret, found = state.race, state.secrets[seat], []

    def ask(key: str, title: str, make: Maker, hint: str = "", *, optional: bool) -> None:
        found.append(Prompt(key, title, partial(_menu, make, state, seat), hint, optional=optional))

    if race.phase == "build":
        title = "Change my build" if secret.build else "Build your cyborg"
        ask("build", title, setup.build_menu, _BUILD_HINT, optional=bool(secret.build))
    if race.phase == "bets":
        title = "Change my bets" if secret.bet else "Place your bets"
        ask("bet", title, setup.bet_menu, _BET_HINT, optional=bool(secret.bet))
    if race.ranked_draft:
        if race.phase == "build" and secret.build:
            title = "Change my ranking" if secret.has_ranked else "Rank the draft"
            ask("list", title, setup.list_menu, _LIST_HINT, optional=secret.has_ranked)
    elif not picking and (race.phase == "build" or Step("pick", seat) in state.todo):
        ask("rank", "Rank the draft", setup.rank_menu, optional=True)
    return sorted(found, key=lambda prompt: prompt.optional)
