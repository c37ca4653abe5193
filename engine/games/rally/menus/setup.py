"""Builds, the draft and bets."""

from functools import partial

from engine.core.phrases import counted, ordinal
from engine.core.prompts import Choice, Menu
from engine.games.rally.cards import CARDS, SLOTS, names
from engine.games.rally.effects import Card
from engine.games.rally.phrases import dice, sentences, traits
from engine.games.rally.rules import setup
from engine.games.rally.state import Move, aside, move
from engine.games.rally.view import Bet, Build, View
from engine.games.rally.words import card_lines, kit_words, team_line, track_line

SHELVES = {"ability": "Abilities", "weapon": "Weapons", "part": "Parts"}
_MOST_RANKED = 7  # A longer answer would not fit in a control.
_NAMED_BUILDS = {
    "All-rounder": ((2, 2, 2), "A safe first build."),
    "Sprinter": ((4, 0, 2), "Runs away on a fast track."),
    "Bruiser": ((2, 3, 1), "Takes the ball by force."),
    "Acrobat": ((2, 0, 4), "At home on a technical track."),
}


def _dice(points: int) -> str:
    return f"{dice(1 + points)}, about {3.5 * (1 + points):g}"


def _briefing(view: View) -> str:
    return f"{track_line(view)}\n{team_line(view)}".strip()


def build_menu(view: View) -> Menu[Move]:
    budget = setup.budget(view, view.own)
    if view.gear:
        return _slot_menu(view, (), 0, budget)
    named = [
        Choice(
            name.lower().replace("-", " "),
            name,
            f"{setup.build_words(Build(points))}. {pitch}",
            aside(move(setup.build, Build(points))),
        )
        for name, (points, pitch) in _NAMED_BUILDS.items()
        if sum(points) == budget
    ]
    group = "Or your own: Speed first" if named else ""
    by_speed = [
        _speed_choice(view, n, budget - n, group) for n in range(min(budget, view.rules.trait_cap) + 1)
    ]
    return Menu(
        f"{_briefing(view)}\nSpread **{budget} points** over Speed for distance, Strength for fights, and "
        "Skill for difficult sections and the ball. Each point is one more die, and one more card a turn.",
        named + by_speed,
    )


def _speed_choice(view: View, speed: int, left: int, group: str) -> Choice[Move]:
    words, label, detail = f"speed {speed}", f"Speed {speed}", f"Distance: {_dice(speed)}"
    if left:
        return Choice(words, label, detail, then=partial(_rest_menu, view, speed, left), group=group)
    answer = aside(move(setup.build, Build((speed, 0, 0))))
    return Choice(f"{words} strength 0 skill 0", f"{label}, and nothing else", detail, answer, group=group)


def _rest_menu(view: View, speed: int, left: int) -> Menu[Move]:
    return Menu(
        f"Speed {speed}. **Share the other {counted(left, 'point')}.** Strength wins fights. Skill gets you "
        "through difficult sections and catches the ball.",
        [
            Choice(
                f"strength {n} skill {left - n}",
                f"Strength {n} · Skill {left - n}",
                f"+{view.rules.strength_bonus[n]} in every fight. Skill: {_dice(left - n)}",
                aside(move(setup.build, Build((speed, n, left - n)))),
            )
            for n in range(left + 1)
            if max(n, left - n) <= view.rules.trait_cap
        ],
    )


def _on_sale(view: View, slot: str, credits: int) -> list[Card]:
    return [part for part in view.rules.parts if part.slot == slot and part.credits <= credits]


def _slot_menu(view: View, parts: tuple[str, ...], slot: int, credits: int) -> Menu[Move]:
    def choice(words: str, label: str, detail: str, chosen: tuple[str, ...], left: int) -> Choice[Move]:
        for later in range(slot + 1, len(SLOTS)):
            if _on_sale(view, SLOTS[later], left):
                return Choice(words, label, detail, then=partial(_slot_menu, view, chosen, later, left))
            words += f" no {SLOTS[later]}"
        return Choice(words, label, detail, aside(move(setup.build, setup.assemble(chosen))))

    name = SLOTS[slot]
    choices = [
        choice(
            part.key,
            f"{part.name} · {counted(part.credits, 'credit')}",
            part.text,
            (*parts, part.key),
            credits - part.credits,
        )
        for part in _on_sale(view, name, credits)
    ]
    if parts or name != "optics":  # A racer without a single point would start destroyed.
        choices.append(choice(f"no {name}", f"Stock {name} · free", "Adds nothing.", parts, credits))
    so_far = f"So far: {setup.build_words(setup.assemble(parts))}.\n" if parts else ""
    return Menu(
        f"{_briefing(view)}\n{so_far}You have **{counted(credits, 'credit')}** "
        f"for {', '.join(SLOTS[slot:])}. **Which {name}?**",
        choices,
    )


def _card_choice(verb: str, key: str, answer: Move) -> Choice[Move]:
    card = CARDS[key]
    return Choice(f"{verb} {key}", card.name, card.text, answer, group=SHELVES[card.kind])


def draft_menu(view: View) -> Menu[Move]:
    return Menu(
        lambda: (
            "**Pick a card.** A weapon always works. An ability works once, until you recharge.\n"
            + card_lines(view.row)
        ),
        [
            *[_card_choice("pick", key, move(setup.pick, key)) for key in view.row],
            Choice("pass", "Take nothing", move=move(setup.pick, None)),
        ],
    )


def rank_menu(view: View) -> Menu[Move]:
    listed = tuple(key for key in view.ranking if key in view.row)
    choices = [
        _card_choice("rank", key, aside(move(setup.rank, (*listed, key))))
        for key in view.row
        if key not in listed
    ]
    if listed:
        choices.append(Choice("rank none", "Clear my list", move=aside(move(setup.rank, ())), tone="danger"))
    return Menu(
        "When your pick comes, you get the first card on your list that is still there, and nobody waits for "
        f"you. If none is left, you are asked.\nYour list: **{names(listed) or 'empty'}**. Add a card:",
        choices,
    )


def list_menu(view: View, listed: tuple[str, ...] = ()) -> Menu[Move]:
    """A whole ranking as one answer: "rank axe blink"."""

    def choice(key: str) -> Choice[Move]:
        card, longer = CARDS[key], (*listed, key)
        words, group = key if listed else f"rank {key}", SHELVES[card.kind]
        if len(longer) < most_ranked(view):
            return Choice(words, card.name, card.text, then=partial(list_menu, view, longer), group=group)
        return Choice(words, card.name, card.text, aside(move(setup.rank, longer)), group=group)

    def text() -> str:
        if listed:
            return (
                f"Your list: **{names(listed)}**.\n**Which card comes {ordinal(len(listed) + 1)}?** Rivals "
                "may take yours first. If your list runs out, the best card left is picked for you."
            )
        return (
            f"You get {setup.PICKS} of these cards, and rivals want them too, so list your favourites in "
            "order. A weapon works in every attack, one at a time. An ability works once, until you "
            "recharge.\n"
            f"{card_lines(view.row)}\n**Which card do you want most?**"
        )

    saved = aside(move(setup.rank, listed))
    done = (
        Choice("", "Save this list", move=saved, tone="go")
        if listed
        else Choice("rank any", "Pick for me", move=saved)
    )
    return Menu(text, [*[choice(key) for key in view.row if key not in listed], done])


def most_ranked(view: View) -> int:
    return min(setup.PICKS * view.seats, _MOST_RANKED)


def bet_menu(view: View) -> Menu[Move]:
    teams = list(dict.fromkeys(racer.team for racer in view.racers[: view.seats]))

    def losers(first: int | None) -> list[int]:
        return [team for team in teams if team not in (first, view.me.team)]

    def last_menu(first: int | None) -> Menu[Move]:
        return Menu(
            "**Who will end with the fewest VP?**",
            [
                Choice(f"last {number(team)}", label(team), move=aside(move(setup.bet, Bet(first, team))))
                for team in (*losers(first), None)
            ],
        )

    def number(team: int | None) -> str:
        return "nobody" if team is None else str(view.members(team)[0] + 1)

    def label(team: int | None) -> str:
        return "No bet" if team is None else view.side(team)

    def first_choice(team: int | None) -> Choice[Move]:
        if losers(team):
            return Choice(f"first {number(team)}", label(team), then=partial(last_menu, team))
        return Choice(f"first {number(team)}", label(team), move=aside(move(setup.bet, Bet(team, None))))

    field = "\n".join(
        f"{view.name(seat)}: {sentences(traits(racer.points), kit_words(racer))}"
        for seat, racer in enumerate(view.racers[: view.seats])
    )
    return Menu(
        f"{_briefing(view)}\n{field}\nBets are free and secret, and each right one pays {view.rules.bet_vp} "
        "VP. **Who will end with the most VP?**",
        [first_choice(team) for team in (*teams, None)],
    )
