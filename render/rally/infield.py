"""The middle of the arena: how far the race has to go and who has the ball, or the draft's row before it."""

from math import ceil

from engine.core.phrases import counted
from engine.games.rally.cards import CARDS
from engine.games.rally.view import Race
from render.canvas import Canvas
from render.painter import Names
from render.rally import colours as c
from render.rally.icons import icon, icon_of, ink_of
from render.rally.layout import NAME_FONT, WIDTH, infield_of
from render.rally.pieces import ball, burst, colour_of, crown, token
from render.rally.skater import HAND, skater
from render.text import BLACK, Font, fit, width_of
from render.theme import GOLD, WHITE

_MIDDLE = WIDTH // 2
_TITLE = Font(42, BLACK, italic=True)
_FIGHTS = _MIDDLE + 82  # The middle of their list.
_MOST_FIGHTS = 4


def draw_infield(canvas: Canvas, race: Race, names: Names) -> None:
    _, top, _, bottom = infield_of(race.track.size)
    y = (top + bottom) // 2
    spread = (bottom - top - 432) // 4  # A long track has room to spare.
    title, ink = _headline(race)
    canvas.text(_MIDDLE, y - 124 - spread, title, _TITLE, ink, "centre", 350, on=c.DECK)

    fights = race.clashes[-_MOST_FIGHTS:]
    for row, clash in enumerate(fights):
        line = y - 10 + (row - (len(fights) - 1) / 2) * 42
        canvas.stamp(burst(38), _FIGHTS, line, on=c.DECK)
        for side, racer, total in ((-1, clash.attacker, clash.attack), (1, clash.defender, clash.defence)):
            ink = WHITE if total == max(clash.attack, clash.defence) else c.HAZE
            canvas.text(_FIGHTS + side * 42, line, str(total), Font(30, BLACK), ink, "centre", on=c.DECK)
            canvas.stamp(token(race, racer, 38), _FIGHTS + side * 86, line, on=c.VOID)

    winners = [seat for seat, place in enumerate(race.places) if place == 1] if race.phase == "over" else []
    hero = next(iter(winners), None) if race.phase == "over" else race.carrier
    x, scale = (_MIDDLE - 118, 0.54) if fights else (_MIDDLE - 8, 0.82)
    if hero is None:
        canvas.stamp(ball(round(170 * scale)), x, y - 10, on=c.DECK)
        words = "No result" if race.phase == "over" else "Loose ball!"
        canvas.text(_MIDDLE, y + 100 + spread, words, Font(32), c.BALL, "centre", on=c.DECK)
    else:
        canvas.stamp(skater(colour_of(race, hero), scale), x, y - 12, on=c.DECK)
        prize = (crown if winners else ball)(round(70 * scale))
        canvas.stamp(prize, x + HAND[0] * scale, y - 12 + HAND[1] * scale, on=c.DECK)
        _draw_caption(canvas, race, names, winners or [hero], y + 100 + spread)

    lap = min(race.ball_laps + 1, race.track.laps)
    # The ball's laps end a race. The limit on rounds seldom does, so it is shown only when it is near.
    limit = f"/{race.round_limit}" if race.round_limit - race.round < 3 else ""
    clock = f"Lap {lap}/{race.track.laps}  ·  Round {max(race.round, 1)}{limit}"
    canvas.text(_MIDDLE, y + 138 + spread, clock, Font(25), c.HAZE, "centre", on=c.DECK)


def _headline(race: Race) -> tuple[str, str]:
    if race.phase == "bets":
        return "PLACE YOUR BETS", WHITE
    if race.phase == "over":
        return "RACE OVER", GOLD
    if race.round == race.round_limit:
        return "FINAL ROUND", c.NEON
    left = race.track.laps - race.ball_laps
    return ("FINAL LAP", c.NEON) if left == 1 else (f"{left} LAPS TO GO", WHITE)


def _draw_caption(canvas: Canvas, race: Race, names: Names, racers: list[int], y: int) -> None:
    first = racers[0]
    name = race.racers[first].rank or names[first]
    words = " win" if len(racers) > 1 else " wins" if race.phase == "over" else ""
    name, font = fit(name if len(racers) == 1 else "", NAME_FONT, 300 - width_of(words, NAME_FONT))
    x = _MIDDLE - (44 * len(racers) + width_of(name + words, font)) / 2
    for racer in racers:
        canvas.stamp(token(race, racer, 38), x + 18, y, on=c.VOID)
        x += 44
    canvas.text(x, y, name + words, font, WHITE, on=c.DECK)


def draw_set_up(canvas: Canvas, race: Race) -> None:
    left, top, right, bottom = infield_of(race.track.size)
    canvas.panel((left + 8, top + 8, right - 8, bottom - 8), c.DECK, 20)
    title = "BUILD YOUR CYBORG" if race.phase == "build" else "THE DRAFT"
    canvas.text(_MIDDLE, top + 46, title, _TITLE, WHITE, "centre", on=c.DECK)

    track = race.track
    facts = (
        ("flag", counted(track.laps, "lap"), WHITE),
        ("speed", str(track.length), c.SPEED_INK),
        ("skill", str(track.difficulty), c.SKILL_INK),
    )
    x = _MIDDLE - sum(width_of(words, Font(25)) + 48 for _, words, _ in facts) / 2 + 8
    for name, words, ink in facts:
        canvas.stamp(icon(name, 26, ink), x + 13, top + 92, on=c.DECK)
        x += canvas.text(x + 32, top + 92, words, Font(25), ink, on=c.DECK) + 48

    rows = max(ceil(len(race.row) / 2), 1)
    label = 30 * (race.phase == "build")
    pitch = min(62, (bottom - top - 134 - label) // rows)
    first = (top + 118 + label + bottom - 16 - rows * pitch) // 2
    if label:
        canvas.text(_MIDDLE, first - 16, "The draft will offer", Font(24), c.HAZE, "centre", on=c.DECK)
    for place, key in enumerate(race.row):
        card = CARDS[key]
        x, y = left + 20 + place % 2 * 241, first + place // 2 * pitch
        canvas.panel((x, y + 2, x + 235, y + pitch - 3), c.RAISED, 10)
        canvas.stamp(icon(icon_of(card), 28, ink_of(card)), x + 24, y + pitch / 2, on=c.RAISED)
        canvas.text(x + 47, y + pitch / 2, card.name, Font(26), WHITE, width=180, on=c.RAISED)
