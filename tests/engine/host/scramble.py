"""Scramble: Pebbles with what else a host must handle. It has teams, a way out, reactions and a secret."""

from dataclasses import replace

import msgspec

from engine.core.contract import Advice, Feat, Review, who
from engine.core.options import Option
from engine.core.prompts import Choice, Menu, Prompt
from tests import toy


class Heap(toy.Heap):
    teams: list[int] = msgspec.field(default_factory=list)
    out: list[int] = msgspec.field(default_factory=list)  # In the order in which they fell.
    shoved: int | None = None
    is_rough: bool = False


def teams(players, options):
    return [seat % 2 if options["teams"] == "on" else seat for seat in range(players)]


def setup(players, options, context):
    return Heap(
        int(options["heap"]), [0] * players, teams=teams(players, options), is_rough=options["rough"] == "on"
    )


def menu(*words):
    return lambda: Menu("", [Choice(word, word.title(), move=word) for word in words])


def prompts(heap, seat):
    if is_over(heap):
        return []
    note = Prompt("note", "Note", menu("note"), optional=True, outlasts_turns=True)
    if seat == heap.shoved:
        return [Prompt("brace", "Brace", menu("brace"), is_reaction=True), note]
    if seat == heap.turn and heap.shoved is None:
        return [Prompt("act", "Your turn", menu("take", "roll", "shove", "fall"), undoable=True), note]
    return [note]


def is_over(heap):
    return not heap.left or len(heap.out) == len(heap.taken) - 1


def apply(heap, seat, move, context):
    turn, players = heap.turn, len(heap.taken)
    if move == "note":
        context.say("A secret note.", to=seat)
    elif move == "shove":
        heap.shoved = next(n % players for n in range(seat + 1, 99) if n % players not in heap.out)
        context.reveal()
    elif move == "brace":
        heap.shoved = None
        toy.apply(heap, turn, "take", context)
    elif move == "fall":
        heap.out.append(seat)
        context.say(f"{who(seat)} falls.")
        context.end_turn()
    else:
        toy.apply(heap, seat, move, context)
    while heap.turn in heap.out:
        heap.actions += 1


def standing(heap):
    scores = [
        sum(n for n, team in zip(heap.taken, heap.teams, strict=True) if team == own) for own in heap.teams
    ]
    merits = [(heap.out.index(seat) if seat in heap.out else 9, score) for seat, score in enumerate(scores)]
    return msgspec.structs.replace(
        toy.standing(heap),
        places=[1 + sum(other > merit for other in merits) for merit in merits],
        ending="It is over." if is_over(heap) else None,
        out=sorted(heap.out),
        benched=dict.fromkeys(heap.out, "You fell."),
        notes=["Fell" if seat in heap.out else "" for seat in range(len(scores))],
    )


def choose(view, prompt, level, rng):
    """Every action takes one pebble, so results are easy to foresee."""
    return Advice("brace" if prompt.is_reaction else "shove" if view.is_rough else "take")


SCRAMBLE = replace(
    toy.PEBBLES,
    key="scramble",
    title="Scramble",
    options=[
        *toy.PEBBLES.options,
        Option("teams", "Teams", {"off": "None", "on": "Odd against even"}),
        Option("rough", "Rough", {"off": "Computers take", "on": "Computers shove"}),
    ],
    state=Heap,
    setup=setup,
    prompts=prompts,
    apply=apply,
    view=lambda heap, seat: heap,
    standing=standing,
    review=lambda heap: Review([], ["Greedy"] * len(heap.taken), [Feat(0, "Most", heap.taken[0], "")]),
    choose=choose,
    teams=teams,
    goes_round=True,
)
