"""/history, /replay and /export."""

import logging
from contextlib import suppress
from io import BytesIO

import discord
from discord import app_commands

from cogs.commands.base import HostCog, Number, Press, control, guarded, whole_number
from cogs.commands.replies import SHARE, WHICH_GAME, show
from cogs.runtime import pictures, workers
from cogs.runtime.actors import Asker, Sight
from cogs.runtime.answering import acknowledge
from cogs.ui import ending, seat, story, words
from cogs.ui.controls import (
    SELECT_LIMIT,
    TEXT_LIMIT,
    Item,
    button,
    card,
    gallery,
    option,
    picture,
    row,
    select,
)
from data import games, history, lists, settings
from engine.audit import export
from engine.core.errors import Refused
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import NO_SERVER
from render import animation

log = logging.getLogger(__name__)

_PAGE = 8
_SEARCHED = 300  # Games looked at for one page, where most are hidden from the asker.
_REQUESTS = 16


def _spread(last: int, most: int) -> list[int]:
    """Turns from 1 to `last`, evenly."""
    count = min(last, most)
    return [1 + at * (last - 1) // max(1, count - 1) for at in range(count)]


def _entry(game: HostedGame, state: str | None) -> str:
    facts = [f"**Game {game.id}**", game.terms.title, words.when(game.result.at if game.result else 0, "d")]
    facts += [] if state == "rated" else [state or "unrated"]
    return f"{' · '.join(facts)}\n-# {words.clip(ending.in_brief(game, _starters(game, safe=True)), 300)}"


def _starters(game: HostedGame, *, safe: bool) -> list[str]:
    """Whose results they are."""
    return words.names(game, turn=0) if safe else words.plain_names(game, turn=0)


class History(HostCog):
    async def _begun(
        self, interaction: discord.Interaction, number: int | None, which: lists.Which
    ) -> GameEdit:
        """This channel's game of that kind, unless a number is given."""
        number = number or self.game_here(interaction, which)
        if interaction.guild_id not in (None, lists.whereabouts(self.host.db, number)[0]):
            raise Refused("This server has no such game.")  # What is shown here can be shared.
        edit = await self.host.look(number, Asker.of(interaction))
        if not edit.game.turns:
            raise Refused("That game has not begun. `/history` lists past games.")
        if which == "finished" and not edit.game.result:
            raise Refused("That game is still running. `/log` tells its story so far.")
        if edit.readable_match() is None:
            raise Refused("This version of Paddock cannot read that game.")
        return edit

    @app_commands.command(description="List this server's past games, or step through one")
    @app_commands.describe(game="A game's number, to step through it", member="List only this player's games")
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
        await self._show_list(press.interaction, press.number, press.game)

    @control("pastgame")
    async def pick_game(self, press: Press) -> None:
        await self._show_turn(press.interaction, whole_number(press.value), 1)

    @control("stepback", "stepon")
    async def step(self, press: Press) -> None:
        await self._show_turn(press.interaction, press.game, press.number)

    @control("stepto")
    async def jump(self, press: Press) -> None:
        await self._show_turn(press.interaction, press.game, whole_number(press.value))

    async def _show_list(self, interaction: discord.Interaction, user: int, before: int) -> None:
        await acknowledge(interaction)
        asker = Asker.of(interaction)
        sight, shown = Sight(self.host.link, asker), list[tuple[HostedGame, str | None]]()
        # Games in DMs share one "server", so there the list is the asker's own.
        user = asker.user.id if asker.guild == NO_SERVER else user
        found = await history.past(self.host.db, asker.guild, user, before, _SEARCHED + 1)
        reached = 0
        for past in found[:_SEARCHED]:
            if len(shown) == _PAGE or sight.requests == _REQUESTS:
                break
            reached += 1
            with suppress(games.Damaged):
                if await sight.covers(game := games.decode(past.id, past.record)):
                    shown.append((game, past.state))
        paging: list[Item] = [button("Latest", "past", 0, user)] if before else []
        paging += [button("Older", "past", found[reached - 1].id, user)] if reached < len(found) else []
        options = [
            option(
                f"Game {game.id} · {game.terms.title}",
                str(game.id),
                ending.in_brief(game, _starters(game, safe=False)),
            )
            for game, _ in shown
        ]
        nothing = "None here that you can see." if paging else "None yet. `/play` opens a game."
        view = card(
            "### Past games\n" + ("\n".join(_entry(*past) for past in shown) or nothing),
            row(select("Step through a game", options, "pastgame")) if shown else "",
            row(*paging) if paging else "",
        )
        await show(interaction, view)

    def _view(self, game: HostedGame, turn: int) -> object:
        match = history.match_after(self.host.db, game.id, turn)
        return pictures.view_of(game, match) if turn == game.turns else match.view()

    async def _show_turn(self, interaction: discord.Interaction, number: int, turn: int) -> None:
        await acknowledge(interaction)
        db, user = self.host.db, interaction.user.id
        game = (await self._begun(interaction, number, "finished")).game
        position, last = self._view(game, turn), game.turns
        (page,) = history.story(db, game.id, turn, turn)
        board = (
            None if settings.preferences(db, user).text_boards else await pictures.board(game, position, turn)
        )
        back, on = (
            button("Back", "stepback", number, turn - 1),
            button("Next", "stepon", number, turn + 1, "main"),
        )
        back.disabled, on.disabled = turn == 1, turn == last
        headings = await history.headings(db, number)
        turns = [option(f"Turn {n}", str(n), headings[n], n == turn) for n in _spread(last, SELECT_LIMIT)]
        title, footer = (
            f"### {game.terms.title} · {page.heading}",
            f"-# Game {number} · turn {turn} of {last}",
        )
        outcome = ending.result(game) if turn == last else ""
        in_words = "" if board else words.clip(seat.position(game, position, turn), 2900)
        space = TEXT_LIMIT - words.length(title + footer + outcome + in_words) - 1
        view = card(
            words.lines(title, story.fit(story.lines_of(game, page, game.find_seat(user)), space)),
            gallery(board) if board else in_words,
            outcome,
            footer,
            row(back, on, button("Replay", "replay", number), button("All games", "past", 0, 0)),
            row(select("Go to a turn", turns, "stepto", number)),
        )
        await show(interaction, view, [board] if board else [])

    @app_commands.command(description="Watch a whole finished game as an animation")
    @app_commands.describe(game=WHICH_GAME, share=SHARE)
    @guarded
    async def replay(
        self, interaction: discord.Interaction, game: Number | None = None, share: bool = False
    ) -> None:
        # A refusal must stay private, so a shared replay is checked before it is acknowledged.
        if not share:
            await acknowledge(interaction)
        edit = await self._begun(interaction, game, "finished")
        if share:
            await acknowledge(interaction, share=True)
        await self._show_replay(interaction, edit.game)

    @control("replay")
    async def replay_pressed(self, press: Press) -> None:
        await acknowledge(press.interaction)
        edit = await self._begun(press.interaction, press.game, "finished")
        await self._show_replay(press.interaction, edit.game)

    async def _show_replay(self, interaction: discord.Interaction, game: HostedGame) -> None:
        film = await self._film(game) if self.host.config.animations else None
        file = film or await pictures.board(game, self._view(game, game.turns))
        view = card(
            f"### {game.terms.title} · game {game.id}",
            gallery(file) if file else "",
            "" if film else "-# It cannot be animated just now, so this is how it ended.",
            ending.result(game),
            row(button("Turn by turn", "stepon", game.id, 1)),
        )
        await show(interaction, view, [file] if file else [])

    async def _film(self, game: HostedGame) -> discord.File | None:
        try:
            turns = _spread(game.turns, animation.MAX_FRAMES)
            scenes = [(self._view(game, turn), words.drawn_names(game, turn)) for turn in turns]
            data = await workers.animator.run(animation.replay, game.terms.key, scenes)
        except workers.Busy:
            return None
        except Exception:
            log.exception("Could not animate game %d, so its last board is shown.", game.id)
            return None
        alt = f"The whole game, turn by turn. {ending.in_brief(game, words.plain_names(game))}"
        return picture(data, f"replay-{game.id}.{animation.EXTENSION}", alt)

    @app_commands.command(name="export", description="Save a game as a file, to check its dice")
    @app_commands.describe(game=WHICH_GAME)
    @guarded
    async def export_game(self, interaction: discord.Interaction, game: Number | None = None) -> None:
        await acknowledge(interaction)
        edit = await self._begun(interaction, game, "begun")
        played, names = edit.game, _starters(edit.game, safe=False)
        name = f"{played.terms.key}-{played.id}.json"
        if played.result:
            exported = export.in_full(played, edit.match, names, history.moves(self.host.db, played.id))
            text = f"Every move and roll of game {played.id}. To check them, run `paddock verify {name}`."
        else:
            exported = export.outline(played, edit.match, names)
            text = "The game is still running, so this has the seed's hash, but no seed, move or roll."
        file = discord.File(BytesIO(export.dump(exported)), name)
        await show(interaction, card(text, discord.ui.File(f"attachment://{name}")), [file])
