"""The lobby's message and its private panel of options."""

from collections.abc import Collection, Sequence
from typing import Any

from discord import ui

from cogs.ui import calls, ending, terms, words
from cogs.ui.controls import Item, Message, beneath, button, card, option, row, select
from engine.core.options import Option
from engine.core.phrases import counted
from engine.host import lobby, lobby_clock
from engine.host.clocks import DAY, HOUR, MINUTE
from engine.host.delivery import Call, Topic
from engine.host.hosted import HostedGame, Lobby
from engine.host.terms import HOST_OPTIONS

ANOTHER_NUMBER = "?"

# A guess at how long the table waits each time, not a measurement.
_USUAL_WAIT = {
    "live": 40,
    "quick": 2 * MINUTE,
    "brisk": 3 * HOUR,
    "day": 5 * HOUR,
    "relaxed": 15 * HOUR,
    "none": 15 * HOUR,
}


def message(game: HostedGame, told: Sequence[Call] = (), *, plain: bool = False) -> Message:
    """A `plain` one holds no name, for a server that refuses one."""
    rules, seats = game.terms.game, "" if plain else _seats(game)
    if game.lobby is None:
        is_closed = game.result and not game.turns
        last_line = (
            ending.headline(game, game.result, []) if game.result and is_closed else "The game has started."
        )
        return {
            "content": words.paragraphs(words.lines(f"### {rules.title}", seats), last_line),
            "view": beneath(),
        }
    fewest, most = game.terms.seats[0], lobby.size(game)
    takes = f"{fewest} to {most}" if fewest < most else most
    content = words.paragraphs(
        f"### {rules.title}\n{rules.blurb}",
        words.lines(f"**Players** (it takes {takes})", seats, "" if plain else terms.teams(game)),
        f"**{terms.summary(game)}**\n-# {terms.options(game)}",
        words.lines(
            outlook(game, game.lobby),
            f"-# Expect it to last {_estimate(game)}. This lobby closes {words.when(game.lobby.closes_at)}.",
        ),
        calls.lines(game, told),
    )
    controls = _controls(game)
    for place, control in enumerate(controls):
        control.row = place // 3  # Three to a row fit a phone.
    return {"content": content, "view": beneath(*controls)}


def in_full(game: HostedGame) -> str:
    """All that taking a seat agrees to."""
    return terms.summary(game) + ("" if game.terms.preset else f" · {terms.options(game)}")


def outlook(game: HostedGame, waiting: Lobby) -> str:
    if waiting.waits_until is not None and lobby_clock.has_enough(game):
        return f"It starts {words.when(waiting.waits_until)}, or as soon as {lobby.size(game)} are seated."
    if game.terms.locked:
        wait, fewest = _span(lobby.PATIENCE[game.terms.pace].wait), game.terms.seats[0]
        return f"It starts as soon as {lobby.size(game)} are seated, or {wait} after there are {fewest}."
    if waiting.starts_with and waiting.invitations:
        return "It starts when everybody invited has joined, or when a player presses **Start**."
    return f"It starts when {lobby.size(game)} people are seated, or when a player presses **Start**."


def _span(seconds: float) -> str:
    return counted(round(seconds / HOUR), "hour") if seconds >= HOUR else f"{seconds / MINUTE:.0f} minutes"


def _controls(game: HostedGame) -> list[Item]:
    digest = game.terms.digest
    start = button("Start", "start", game.id, digest, "go")
    controls: list[Item] = [
        button("Join", "join", game.id, digest, "main"),
        button("Leave", "leave", game.id),
    ]
    if game.terms.locked:
        return [
            *controls,
            start if len(game.users) > 1 else button("Play computers", "solo", game.id, digest),
        ]
    controls += [
        start,
        button("Invite", "invite", game.id),
        button("Add computer", "addcpu", game.id),
        button("Options", "options", game.id),
        button("Cancel", "cancel", game.id, tone="danger"),
    ]
    if lobby.yet_to_accept(game):
        controls.append(button("Accept", "agree", game.id, digest, "main"))
    if lobby.invited(game):
        controls.append(button("Decline", "decline", game.id))
    return controls


def answers(game: HostedGame, topics: Collection[Topic]) -> list[Item]:
    """The controls under a call about the lobby."""
    digest, controls = game.terms.digest, list[Item]()
    if "invited" in topics:
        controls += [
            button("Take my seat", "join", game.id, digest, "main"),
            button("Decline", "decline", game.id),
        ]
    if "alone" in topics or "closing" in topics:
        is_alone = len(game.seats) == 1
        controls.append(
            button("Play computers", "solo", game.id, digest)
            if is_alone
            else button("Start now", "start", game.id, digest, "go")
        )
    return controls


def at_stake(game: HostedGame, told: Sequence[Call]) -> str:
    """What those controls agree to."""
    return f"-# {words.label(game)} · {in_full(game)}" if game.lobby and told else ""


def _seats(game: HostedGame) -> str:
    unsure = lobby.yet_to_accept(game) if game.lobby else []
    lines = []
    for number, (seat, name) in enumerate(zip(game.seats, words.names(game), strict=True)):
        notes = [] if seat.person else [f"computer, {game.terms.level}"]
        notes += [f"away until {words.when(seat.back_at, 'f')}"] if seat.back_at else []
        notes += ["yet to **Accept** the new terms"] if number in unsure else []
        lines.append(f"{number + 1}. {name}" + (f" ({', '.join(notes)})" if notes else ""))
    for invitation in game.lobby.invitations if game.lobby else ():
        lines.append(
            f"✉️ A seat is kept for <@{invitation.person.id}> until {words.when(invitation.lapses_at, 'f')}"
        )
    return "\n".join(lines)


def _estimate(game: HostedGame) -> str:
    chosen = game.terms
    players = max(len(game.seats), chosen.seats[0])
    people = players - (len(game.seats) - len(game.users))
    waits = chosen.game.waits(players, chosen.options) * people / players
    seconds = waits * _USUAL_WAIT["live" if people == 1 else chosen.pace]
    units = ((7 * DAY, "weeks"), (DAY, "days"), (HOUR, "hours"))
    size, unit = next(((size, unit) for size, unit in units if seconds >= 2 * size), (MINUTE, "minutes"))
    return f"about {max(2, round(seconds / size))} {unit}"


def options_panel(game: HostedGame) -> ui.LayoutView:
    rules, chosen = game.terms.game, game.terms.preset
    presets = [option(f"Preset: {p.label}", p.label, p.blurb, p.label == chosen) for p in rules.presets]
    rows = [row(select("Preset: custom", presets, "preset", game.id))]
    rows += [row(_picker(game, known)) for known in (*rules.options, *HOST_OPTIONS)]
    if len(game.users) < len(game.seats):
        rows.append(row(button("Remove a computer", "dropcpu", game.id)))
    return card(
        f"### {rules.title} options\nThose who have joined must accept a change before the game starts.",
        *rows,
    )


def invite_panel(game: HostedGame) -> ui.LayoutView:
    members: ui.UserSelect[Any] = ui.UserSelect(
        custom_id=f"invitees:{game.id}:", placeholder="Members to invite", max_values=lobby.free_seats(game)
    )
    return card("Each is pinged once, and a seat is kept for them for a while.", row(members))


def _picker(game: HostedGame, known: Option) -> Item:
    chosen = game.terms.values[known.key]
    values = {**known.values, chosen: known.values.get(chosen, "")}
    options = [
        option(f"{known.label}: {value}", value, meaning, value == chosen)
        for value, meaning in values.items()
    ]
    if known.numbers:
        options.append(option(f"{known.label}: another number…", ANOTHER_NUMBER))
    return select(known.label, options, "option", game.id, known.key)


def number_form(game: HostedGame, known: Option) -> ui.Modal:
    assert known.numbers
    form = ui.Modal(title=known.label, custom_id=f"option:{game.id}:{known.key}")
    field: ui.TextInput[Any] = ui.TextInput(custom_id="value", max_length=12)
    form.add_item(ui.Label(text=f"From {known.numbers[0]} to {known.numbers[-1]}", component=field))
    form.stop()
    return form
