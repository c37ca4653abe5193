"""/history, /replay and /export."""

import logging
import re
from dataclasses import replace
from io import BytesIO

import discord
from discord import app_commands

from cogs.afterwards.replies import SHARE, WHICH_GAME, Sight, acknowledge, visible_game
from cogs.base import HostCog, Number, Press, control, guarded
from cogs.hosting import workers
from cogs.ui import ending, pictures, words
from cogs.ui.controls import SELECT_LIMIT, Item, button, card, gallery, option, picture, row, select, show
from data import games, history
from data.history import Past
from engine.audit import export
from engine.core.errors import Refused
from engine.core.match import Match
from engine.host.sitting import Room, Sitting
from engine.registry import GAMES
from render import animation

log = logging.getLogger(__name__)

_PAGE = 8
_SEARCHED = 300  # Games looked at for one page, where most are hidden from the asker.
_REQUESTS = 16


def _spread(last: int, most: int) -> list[int]:
    """Turns from 1 to `last`, evenly."""
    count = min(last, most)
    return [1 + at * (last - 1) // max(1, count - 1) for at in range(count)]


def _outcome(sitting: Sitting, names: list[str]) -> str:
    if not sitting.places:
        return f"Ended early: {', '.join(names)}"
    ranked = sorted(zip(sitting.places, names, strict=True), key=lambda entry: entry[0])
    return ", ".join(f"{'🥇 ' * (place == 1)}{name}" for place, name in ranked)


def _entry(past: Past) -> str:
    sitting = past.sitting
    facts = [f"**Game {sitting.id}**", sitting.game.title, f"<t:{int(sitting.ended or 0)}:d>"]
    facts += [] if past.state == "rated" else [past.state or "unrated"]
    return f"{' · '.join(facts)}\n-# {words.clip(_outcome(sitting, words.names(sitting)), 300)}"


class History(HostCog):
    async def _finished(self, interaction: discord.Interaction, game: int | None) -> Room:
        room = await visible_game(self.host, interaction, game)
        if room.sitting.phase != "over":
            raise Refused("That game is still running. `/log` tells its story so far.")
        return room

    @app_commands.command(description="List this server's past games, or step through one")
    @app_commands.describe(game="A game's number, to step through it", member="List only this player's games")
    @app_commands.guild_only()
    @guarded
    async def history(
        self, interaction: discord.Interaction, game: Number | None = None, member: discord.User | None = None
    ) -> None:
        if game:
            await self._show_turn(interaction, game, 1)
        else:
            await self._show_list(interaction, member.id if member else 0, 0)

    @control("past")
    async def older(self, press: Press) -> None:
        # A user's id has more digits than `press.number` takes.
        user = int(press.argument) if re.fullmatch(r"[1-8]?[0-9]{1,18}", press.argument) else 0
        await self._show_list(press.interaction, user, press.game)

    @control("pastgame")
    async def pick_game(self, press: Press) -> None:
        await self._show_turn(press.interaction, _picked(press), 1)

    @control("stepback", "stepon")
    async def step(self, press: Press) -> None:
        await self._show_turn(press.interaction, press.game, press.number)

    @control("stepto")
    async def jump(self, press: Press) -> None:
        await self._show_turn(press.interaction, press.game, _picked(press))

    async def _show_list(self, interaction: discord.Interaction, user: int, before: int) -> None:
        await acknowledge(interaction)
        sight, shown = Sight(self.host, interaction), list[Past]()
        found = await history.past(self.host.db, interaction.guild_id or 0, user, before, _SEARCHED + 1)
        reached = 0
        for past in found[:_SEARCHED]:
            if len(shown) == _PAGE or sight.requests == _REQUESTS:
                break
            reached += 1
            if past.sitting.key in GAMES and await sight.covers(past.sitting):
                shown.append(past)
        paging: list[Item] = [button("Latest", "past", 0, user)] if before else []
        paging += (
            [button("Older", "past", found[reached - 1].sitting.id, user)] if reached < len(found) else []
        )
        options = [
            option(f"Game {s.id} · {s.game.title}", str(s.id), _outcome(s, words.plain_names(s)))
            for s, _ in shown
        ]
        nothing = "None here that you can see." if paging else "None yet. `/play` opens a game."
        view = card(
            "### Past games\n" + ("\n".join(map(_entry, shown)) or nothing),
            row(select("Step through a game", options, "pastgame")) if shown else "",
            row(*paging) if paging else "",
        )
        await show(interaction, view)

    async def _show_turn(self, interaction: discord.Interaction, game: int, number: int) -> None:
        await acknowledge(interaction)
        room = await self._finished(interaction, game)
        sitting, last = room.sitting, room.sitting.turns
        turn = await games.turn(self.host.db, sitting.id, number)
        board = await pictures.board(sitting, Match.load(turn.snapshot).view())
        story = words.latest(
            words.lines_of(turn.events, sitting, sitting.find_seat(interaction.user.id)), 2500
        )
        back, on = (
            button("Back", "stepback", game, number - 1),
            button("Next", "stepon", game, number + 1, "main"),
        )
        back.disabled, on.disabled = number == 1, number == last
        headings = await history.headings(self.host.db, game)
        turns = [option(f"Turn {n}", str(n), headings[n], n == number) for n in _spread(last, SELECT_LIMIT)]
        view = card(
            f"### {sitting.game.title} · {turn.heading}\n{story}",
            gallery(board) if board else "",
            ending.result(room) if number == last else "",
            f"-# Game {game} · turn {number} of {last}",
            row(back, on, button("Replay", "replay", game), button("All games", "past", 0, 0)),
            row(select("Go to a turn", turns, "stepto", game)),
        )
        await show(interaction, view, [board] if board else [])

    @app_commands.command(description="Watch a whole finished game as an animation")
    @app_commands.describe(game=WHICH_GAME, share=SHARE)
    @app_commands.guild_only()
    @guarded
    async def replay(
        self, interaction: discord.Interaction, game: Number | None = None, share: bool = False
    ) -> None:
        # A refusal must stay private, so a shared replay is checked before it is acknowledged.
        if not share:
            await acknowledge(interaction)
        room = await self._finished(interaction, game)
        if share:
            await acknowledge(interaction, share)
        await self._show_replay(interaction, room)

    @control("replay")
    async def replay_pressed(self, press: Press) -> None:
        await acknowledge(press.interaction)
        await self._show_replay(press.interaction, await self._finished(press.interaction, press.game))

    async def _show_replay(self, interaction: discord.Interaction, room: Room) -> None:
        sitting = room.sitting
        film = await self._film(sitting) if self.host.config.animations else None
        file = film or await pictures.board(sitting, room.match.view())
        view = card(
            f"### {sitting.game.title} · game {sitting.id}",
            gallery(file) if file else "",
            "" if film else "-# It cannot be animated just now, so this is how it ended.",
            ending.result(room),
            row(button("Turn by turn", "stepon", sitting.id, 1)),
        )
        await show(interaction, view, [file] if file else [])

    async def _film(self, sitting: Sitting) -> discord.File | None:
        try:
            views = [
                Match.load((await games.turn(self.host.db, sitting.id, number)).snapshot).view()
                for number in _spread(sitting.turns, animation.MAX_FRAMES)
            ]
            data = await workers.animator.run(
                animation.replay, sitting.key, views, words.drawn_names(sitting)
            )
        except workers.Busy:
            return None
        except Exception:
            log.exception("Could not animate game %d, so its last board is shown.", sitting.id)
            return None
        alt = f"The whole game, turn by turn. {_outcome(sitting, words.plain_names(sitting))}"
        return picture(data, f"replay-{sitting.id}.{animation.EXTENSION}", alt)

    @app_commands.command(name="export", description="Save a game as a file, to check its dice")
    @app_commands.describe(game=WHICH_GAME)
    @app_commands.guild_only()
    @guarded
    async def export_game(self, interaction: discord.Interaction, game: Number | None = None) -> None:
        await acknowledge(interaction)
        room = await visible_game(self.host, interaction, game)
        sitting = room.sitting
        name = f"{sitting.key}-{sitting.id}.json"
        if sitting.phase == "over":
            exported = await ending.exported(self.host, sitting)
            text = f"Every move and roll of game {sitting.id}. To check them, run `paddock verify {name}`."
        else:
            exported = export.outline(sitting, room.match, words.plain_names(sitting))
            text = "The game is still running, so this has the seed's hash, but no seed, move or roll."
        file = discord.File(BytesIO(export.dump(exported)), name)
        await show(interaction, card(text, discord.ui.File(f"attachment://{name}")), [file])


def _picked(press: Press) -> int:
    return replace(press, argument=press.value).number
