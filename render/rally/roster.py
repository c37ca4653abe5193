"""Below the ring: the racers, the drones, and the three trait decks."""

from functools import lru_cache
from itertools import groupby

from engine.core.phrases import ordinal
from engine.games.rally.cards import CARDS
from engine.games.rally.effects import TRAIT_NAMES, TRAITS
from engine.games.rally.view import Race, Racer, Rank, View
from render.canvas import Canvas
from render.painter import Names
from render.palette import Colour
from render.rally import colours as c
from render.rally.icons import TRAIT_ICONS, draw_icon, icon, icon_of, ink_of
from render.rally.layout import MARGIN, NAME_FONT, WIDTH
from render.rally.pieces import ball, crown, token
from render.rally.standings import leaders
from render.sprites import Pen, Sprite
from render.text import BLACK, Font, width_of
from render.theme import BAD, GOLD, INK, WHITE

_HEAD, _KIT_LINE = 66, 33  # The parts of a racer's row.
_DRONE_ROW = 50
_DECKS = 78
_LEFT, _RIGHT = MARGIN + 2, WIDTH - MARGIN - 2
_NAME, _GAUGES, _LAPS, _SCORE = 88, 446, 716, 752  # Where the columns begin.
_GAUGE = 84
_ICON = 30
_KIT = Font(23)
_KIT_FONTS = (Font(26), _KIT, Font(20))


def row_height(race: Race) -> int:
    """A line for the kit, and in a gear game one for the body parts."""
    return _HEAD + _KIT_LINE * (1 + race.gear)


def roster_height(race: Race) -> int:
    return race.seats * row_height(race) + _DRONE_ROW * (len(race.racers) > race.seats) + _DECKS


def draw_roster(canvas: Canvas, race: View, names: Names, top: int) -> None:
    """Seats keep their rows: that is the order of play, and a replay has less to redraw."""
    scores, crowned, row = race.scores, leaders(race), row_height(race)
    order = sorted(range(race.seats), key=lambda seat: race.racers[seat].team)
    for _, members in groupby(order, lambda seat: race.racers[seat].team):
        team = list(members)
        leads = team[0] in crowned
        fill, ink = (GOLD, INK) if leads else (c.RAISED, WHITE)
        canvas.paste(_team_panel(len(team) * row - 5, fill), _LEFT, top)
        label = _score_label(race, team, race.places[team[0]] if crowned else None)
        x, y = (_SCORE + _RIGHT) / 2, top + (len(team) * row - 5) / 2
        canvas.text(x, y - 10, str(scores[team[0]]), Font(46, BLACK), ink, "centre", 92, on=fill)
        canvas.text(x, y + 22, label, Font(19), ink if leads else c.HAZE, "centre", on=fill)
        for seat in team:
            _draw_racer(canvas, race, seat, names[seat], top, leads)
            top += row
    drones = range(race.seats, len(race.racers))
    for place, drone in enumerate(drones):
        width = (_RIGHT - _LEFT + 5) // len(drones)
        _draw_drone(canvas, race, drone, _LEFT + place * width, top, width - 5)
    _draw_decks(canvas, race, top + _DRONE_ROW * bool(drones))


@lru_cache(maxsize=16)
def _team_panel(height: int, score_fill: Colour) -> Canvas:
    width = _RIGHT - _LEFT
    panel = Canvas.blank(c.PALETTE, width, height, c.VOID)
    panel.panel((0, 0, width - 24, height), c.DECK, 12)
    panel.panel((_SCORE - _LEFT, 0, width, height), score_fill, 12)
    return panel


def _score_label(race: Race, team: list[int], place: int | None) -> str:
    if race.teams != "off":
        return "SOLO" if race.is_lone(team[0]) else "TEAM"
    return f"VP · {ordinal(place)}" if place else "VP"


def _draw_racer(canvas: Canvas, race: View, seat: int, name: str, top: int, leads: bool) -> None:
    racer = race.racers[seat]
    if seat == race.turn:
        height = row_height(race) - 5
        canvas.stamp(_turn_frame(height), (_LEFT + _SCORE - 5) / 2, top + height / 2, on=c.DECK)
    y = top + 33
    canvas.stamp(token(race, seat, 52), 48, y, on=c.DECK)

    marks = [crown(40)] * leads + [ball(38)] * (seat == race.carrier)
    marks += [icon("skull", 30, BAD)] * racer.destroyed
    own = f"{racer.vp} VP" if race.teams != "off" and race.round else ""
    resigned = seat in race.resigned
    room = _GAUGES - _NAME - 10 - 40 * len(marks) - width_of(own, _KIT) - 12 * bool(own)
    ink = c.HAZE if racer.destroyed or resigned else WHITE
    if resigned:
        y -= 12
        canvas.text(_NAME, y + 27, "RESIGNED", Font(23, BLACK), BAD, on=c.DECK)
    x = _NAME + canvas.text(_NAME, y, name, NAME_FONT, ink, width=room, on=c.DECK)
    for mark in marks:
        canvas.stamp(mark, x + 24, y, on=c.DECK)
        x += 40
    if own:
        canvas.text(_GAUGES - 10, y, own, _KIT, c.HAZE, "right", on=c.DECK)
    for line, keys in enumerate((racer.kit, racer.parts)[: 1 + race.gear]):
        _draw_equipment(canvas, racer, keys, top + _HEAD - 5 + line * _KIT_LINE)

    for trait in TRAITS:
        known = race.phase != "build"
        gauge = _gauge(trait, racer.points[trait] if known else None, racer.full[trait])
        canvas.paste(gauge, _GAUGES + trait * _GAUGE, top + 3)
    canvas.stamp(icon("flag", 22, c.HAZE), _LAPS + 8, top + 18, on=c.DECK)
    canvas.text(_LAPS + 8, top + 46, str(racer.laps), Font(29, BLACK), WHITE, "centre", on=c.DECK)


@lru_cache(maxsize=2)
def _turn_frame(height: int) -> Sprite:
    width = _SCORE - 5 - _LEFT
    pen = Pen(width, height)
    pen.rect((0, 0, width, height), WHITE, 12)
    pen.rect((3, 3, width - 3, height - 3), "#00000000", 9)
    return pen.sprite()


def _draw_equipment(canvas: Canvas, racer: Racer, keys: tuple[str, ...], top: int) -> None:
    """One line, in the largest type that fits."""
    x = _LEFT + 12
    names, room = [CARDS[key].name for key in keys], _SCORE - 10 - x
    fitting = (font for font in _KIT_FONTS if sum(_chip_width(name, font) for name in names) <= room)
    font = next(fitting, _KIT_FONTS[-1])
    for key in keys:
        chip = _chip(key, font, spent=key in racer.spent)
        canvas.paste(chip, x, top)
        x += chip.image.width


def _chip_width(words: str, font: Font) -> int:
    return _ICON + round(width_of(words, font)) + 8


@lru_cache(maxsize=384)
def _chip(key: str, font: Font, *, spent: bool) -> Canvas:
    words = CARDS[key].name
    ink = c.STEEL if spent else ink_of(CARDS[key])
    chip = Canvas.blank(c.PALETTE, _chip_width(words, font), 30, c.DECK)
    chip.stamp(icon(icon_of(CARDS[key]), 25, ink), 13, 14, on=c.DECK)
    chip.text(_ICON - 2, 13, words, font, ink, on=c.DECK)
    if spent:
        chip.stamp(icon("slash", 26, BAD), 13, 14, on=c.DECK)
    return chip


@lru_cache(maxsize=384)
def _gauge(trait: int, points: int | None, full: int) -> Canvas:
    """A trait's points, over a pip for each. Damage is a cross in a pip's place."""
    gauge = Canvas.blank(c.PALETTE, _GAUGE, 58, c.DECK)
    hurt = points is not None and points < full
    gauge.stamp(icon(TRAIT_ICONS[trait], 26, c.TRAITS[trait]), 15, 19, on=c.DECK)
    words = "?" if points is None else str(points)
    gauge.text(34, 19, words, Font(37, BLACK), BAD if hurt else WHITE if points else c.HAZE, on=c.DECK)
    pitch = min(17, (_GAUGE - 6) // max(full, 1))
    for pip in range(full):
        x = 2 + pip * pitch
        if pip < (points or 0):
            gauge.rect((x, 42, x + pitch - 3, 55), c.TRAITS[trait])
        else:
            gauge.stamp(icon("cross", pitch - 1, WHITE), x + pitch / 2 - 1, 48, on=c.DECK)
    return gauge


def _draw_drone(canvas: Canvas, race: Race, drone: int, left: int, top: int, width: int) -> None:
    racer = race.racers[drone]
    y = top + (_DRONE_ROW - 5) / 2
    canvas.paste(_drone_panel(racer.rank, width, racer.destroyed), left, top)
    canvas.stamp(token(race, drone, 40), left + 26, y - 1, on=c.DECK)
    for trait in () if racer.destroyed else TRAITS:
        canvas.text(left + width - 124 + 48 * trait, y, str(racer.points[trait]), Font(26), WHITE, on=c.DECK)


@lru_cache(maxsize=32)
def _drone_panel(rank: Rank, width: int, destroyed: bool) -> Canvas:
    height = _DRONE_ROW - 5
    panel = Canvas.blank(c.PALETTE, width, height, c.VOID)
    panel.panel((0, 0, width, height), c.DECK, 12)
    if width > 340:  # Otherwise only its horns give its rank.
        panel.text(54, height / 2, rank, Font(26), c.HAZE)
    if destroyed:
        panel.stamp(icon("skull", 30, BAD), width - 80, height / 2)
    for trait in () if destroyed else TRAITS:
        panel.stamp(icon(TRAIT_ICONS[trait], 20, c.TRAITS[trait]), width - 137 + 48 * trait, height / 2)
    return panel


def _draw_decks(canvas: Canvas, race: Race, top: int) -> None:
    for trait in TRAITS:
        x = _LEFT + trait * 282
        canvas.paste(_deck(trait), x, top)
        canvas.text(x + 264, top + 34, str(race.decks[trait]), Font(32, BLACK), WHITE, "right", on=c.VOID)


@lru_cache(maxsize=len(TRAITS))
def _deck(trait: int) -> Canvas:
    """It is also the key to the trait's icon and colour, on the track cards and the gauges."""
    deck = Canvas.blank(c.PALETTE, 276, 68, c.VOID)
    deck.panel((0, 0, 276, 68), c.LINE, 12)
    deck.panel((2, 2, 274, 66), c.VOID, 10)
    deck.stamp(_card_backs(trait), 38, 34)
    deck.text(74, 22, TRAIT_NAMES[trait].upper(), Font(24, BLACK, italic=True), c.TRAITS[trait])
    deck.text(74, 47, ("distance", "fights", "difficulty")[trait], _KIT, c.HAZE)
    return deck


def _card_backs(trait: int) -> Sprite:
    pen = Pen(70, 70, 0.8)
    for shift, fill in ((14, c.LINE), (7, c.HAZE), (0, c.TRAITS[trait])):
        pen.rect((shift, shift / 3, shift + 54, 70 - shift / 3), c.VOID, 9)
        pen.rect((shift + 2, shift / 3 + 2, shift + 52, 68 - shift / 3), fill, 7)
    draw_icon(pen, TRAIT_ICONS[trait], (27, 35), 38, c.VOID, c.TRAITS[trait])
    return pen.sprite()
