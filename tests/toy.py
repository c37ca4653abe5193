"""Pebbles: the smallest game that the host can run, and the example in docs/adding-a-game.md.

Players take turns at a heap. Take one pebble, or roll for up to three. A turn is two actions, and
whoever has the most pebbles when the heap is gone wins.
"""

from msgspec import Struct

from engine.core.contract import Advice, Game, Review, Standing, who
from engine.core.options import Option, Preset
from engine.core.prompts import Choice, Menu, Prompt
from render import theme
from render.canvas import Canvas
from render.marks import seat_mark
from render.painter import Painter
from render.text import Font


class Heap(Struct):
    left: int
    taken: list[int]
    actions: int = 0

    @property
    def turn(self):
        return self.actions // 2 % len(self.taken)


def setup(players, options, context):
    return Heap(int(options["heap"]), [0] * players)


def prompts(heap, seat):
    if not heap.left or seat != heap.turn:
        return []
    choices = [
        Choice("take", "Take one", "One pebble, for certain.", move="take"),
        Choice("roll", "Roll", "From none to three.", move="roll"),
    ]
    return [Prompt("act", "Your turn", lambda: Menu(f"{heap.left} left.", choices), "Roll.", undoable=True)]


def apply(heap, seat, move, context):
    pebbles = min(heap.left, context.dice.roll(4) - 1 if move == "roll" else 1)
    heap.left -= pebbles
    heap.taken[seat] += pebbles
    heap.actions += 1
    context.say(f"{who(seat)} takes {pebbles}.")
    if heap.turn != seat or not heap.left:
        context.end_turn()


def standing(heap):
    return Standing(
        round=1 + heap.actions // (2 * len(heap.taken)),
        heading=f"{heap.left} left",
        places=[1 + sum(other > mine for other in heap.taken) for mine in heap.taken],
        scores=[f"{mine} pebbles" for mine in heap.taken],
        points=list(heap.taken),
        ending=None if heap.left else "The heap is gone.",
    )


PEBBLES = Game(
    key="pebbles",
    title="Pebbles",
    blurb="Take the most pebbles.",
    goal="Take the most pebbles. A roll gives more on average, but may give none.",
    round_name="round",
    options=[Option("heap", "Heap", {"40": "Forty pebbles", "20": "Twenty pebbles"}, numbers=range(1, 1000))],
    presets=[Preset("Standard", "Forty pebbles", {})],
    topics={"Overview": "Take one pebble or roll for up to three, twice a turn. The most pebbles wins."},
    seats=lambda options: range(2, 5),
    waits=lambda players, options: int(options["heap"]) // 3,
    state=Heap,
    setup=setup,
    prompts=prompts,
    apply=apply,
    view=lambda heap, seat: Heap(heap.left, list(heap.taken), heap.actions),
    standing=standing,
    review=lambda heap: Review([{} for _ in heap.taken]),
    choose=lambda view, prompt, level, rng: Advice("roll", "A roll gives 1.5 on average."),
    describe=lambda view: ", ".join(f"{who(seat)} has {mine}" for seat, mine in enumerate(view.taken)),
    secrets=lambda view: "Pebbles has no secrets.",
)


def paint(view, names):
    canvas = Canvas.blank(theme.PALETTE, 480, 280, theme.NIGHT)
    for seat, name in enumerate(names):
        canvas.stamp(seat_mark(seat, 48), 44, 44 + 64 * seat)
        canvas.text(88, 44 + 64 * seat, f"{view.taken[seat]} {name}", Font(36), theme.WHITE, width=380)
    return canvas


PAINTER = Painter(paint)
