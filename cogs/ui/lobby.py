"""The lobby's message and its private panel of options."""

from typing import Any

from discord import ui

from cogs.ui import words
from cogs.ui.controls import Item, beneath, button, card, option, row, select
from engine.core.options import Option, settle
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.lobby import HOUSE
from engine.host.sitting import LOBBY_LIFE, Sitting

ANOTHER_NUMBER = "?"

# A guess at how long the table waits each time, not a measurement.
_USUAL_WAIT = {"live": 40, "day": 5 * HOUR, "relaxed": 15 * HOUR, "none": 15 * HOUR}


def message(sitting: Sitting) -> dict[str, Any]:
    game = sitting.game
    if sitting.phase != "lobby":
        last_line = "The game has started." if sitting.phase == "running" else sitting.ending
        return {
            "content": words.paragraphs(f"### {game.title}\n{_seats(sitting)}", last_line),
            "view": beneath(),
        }
    room_for = game.seats(sitting.options)
    takes = f"{room_for[0]} to {room_for[-1]}" if len(room_for) > 1 else room_for[0]
    content = words.paragraphs(
        f"### {game.title}\n{game.blurb}",
        f"**Players** (it takes {takes})\n{_seats(sitting)}",
        _options(sitting),
        f"-# Expect it to last {_estimate(sitting)}. "
        f"This lobby closes <t:{int(sitting.opened + LOBBY_LIFE)}:R>.",
    )
    controls: list[Item] = [
        button("Join", "join", sitting.id, tone="main"),
        button("Leave", "leave", sitting.id),
        button("Add computer", "addcpu", sitting.id),
        button("Start", "start", sitting.id, tone="go"),
        button("Options", "options", sitting.id),
        button("Cancel", "cancel", sitting.id, tone="danger"),
    ]
    for place, control in enumerate(controls):
        control.row = place // 3  # Three to a row fit a phone.
    return {"content": content, "view": beneath(*controls)}


def _seats(sitting: Sitting) -> str:
    seats = zip(sitting.seats, words.names(sitting), strict=True)
    level = sitting.house["level"]
    return "\n".join(
        f"{number}. {name}" + ("" if seat.person else f" (computer, {level})")
        for number, (seat, name) in enumerate(seats, 1)
    )


def _preset(sitting: Sitting) -> str | None:
    game = sitting.game
    return next((p.label for p in game.presets if settle(game.options, p.options) == sitting.options), None)


def _options(sitting: Sitting) -> str:
    rules = " · ".join(f"{known.label}: {sitting.options[known.key]}" for known in sitting.game.options)
    pace = HOUSE[0].values[sitting.house["pace"]]
    is_solo = len(sitting.users) == 1 < len(sitting.seats)
    rated = "rated" if sitting.rated and not is_solo else "unrated"
    return f"**{_preset(sitting) or 'Custom'} rules** · {pace} · {rated}\n-# {rules}"


def _estimate(sitting: Sitting) -> str:
    players = max(len(sitting.seats), sitting.game.seats(sitting.options)[0])
    computers = len(sitting.seats) - len(sitting.users)
    waits = sitting.game.waits(players, sitting.options) * (players - computers) / players
    seconds = waits * _USUAL_WAIT["live" if players - computers == 1 else sitting.house["pace"]]
    units = ((7 * DAY, "weeks"), (DAY, "days"), (HOUR, "hours"))
    size, unit = next(((size, unit) for size, unit in units if seconds >= 2 * size), (MINUTE, "minutes"))
    return f"about {max(2, round(seconds / size))} {unit}"


def options_panel(sitting: Sitting) -> ui.LayoutView:
    presets = [
        option(f"Preset: {p.label}", p.label, p.blurb, p.label == _preset(sitting))
        for p in sitting.game.presets
    ]
    rows = [row(select("Preset: custom", presets, "preset", sitting.id))]
    rows += [row(_picker(sitting, known)) for known in (*sitting.game.options, *HOUSE)]
    if len(sitting.users) < len(sitting.seats):
        rows.append(row(button("Remove a computer", "dropcpu", sitting.id)))
    return card(f"### {sitting.game.title} options\nEach change shows in the lobby at once.", *rows)


def _picker(sitting: Sitting, known: Option) -> Item:
    chosen = (sitting.options | sitting.house)[known.key]
    values = {**known.values, chosen: known.values.get(chosen, "")}
    options = [
        option(f"{known.label}: {value}", value, meaning, value == chosen)
        for value, meaning in values.items()
    ]
    if known.numbers:
        options.append(option(f"{known.label}: another number…", ANOTHER_NUMBER))
    return select(known.label, options, "option", sitting.id, known.key)


def number_form(sitting: Sitting, known: Option) -> ui.Modal:
    assert known.numbers
    form = ui.Modal(title=known.label, custom_id=f"option:{sitting.id}:{known.key}")
    field: ui.TextInput[Any] = ui.TextInput(custom_id="value", max_length=12)
    form.add_item(ui.Label(text=f"From {known.numbers[0]} to {known.numbers[-1]}", component=field))
    form.stop()
    return form
