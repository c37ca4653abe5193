"""Opening games: /play, /practice, the lobby's controls and Rematch."""

from collections.abc import Callable

import discord
from discord import app_commands
from msgspec.structs import replace

from cogs.commands.base import GAME_CHOICES, OLD_CONTROL, HostCog, Press, Typed, choices_of, control, guarded
from cogs.commands.replies import acknowledge, show, whisper
from cogs.runtime import places
from cogs.runtime.actors import BOT
from cogs.runtime.host import new_game, new_seed
from cogs.ui import lobby as lobby_ui
from cogs.ui.controls import button, card, row
from cogs.ui.notices import OBSTACLES
from data import games, settings
from engine.core.errors import Refused
from engine.core.options import split_options
from engine.host import lobby, posting, results, start
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Place
from engine.host.seats import Seat
from engine.host.terms import LEVEL, PACE, Terms
from engine.registry import GAMES

_PRACTICE_RIVALS = 2
_ANSWER_SECONDS = 15  # If the answer to /play has not shown the lobby by then, it is posted.


def _seen(press: Press, game: HostedGame) -> str:
    """The digest of the terms beside the button. An old lobby's buttons have none."""
    return press.argument or game.terms.digest


class Lobby(HostCog):
    @app_commands.command(description="Open a game in this channel")
    @app_commands.describe(
        game="The game to play",
        pace="How long each turn may take",
        computers="How many computer players to seat",
        preset="A ready-made set of options, by name",
        options="Any options, such as weeks=8. The lobby lists them",
    )
    @app_commands.choices(game=GAME_CHOICES, pace=choices_of(PACE))
    @app_commands.guild_only()
    @guarded
    async def play(
        self,
        interaction: discord.Interaction,
        game: str,
        pace: str | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        preset: Typed | None = None,
        options: Typed | None = None,
    ) -> None:
        terms = self._usual_terms(interaction, game).with_options({"pace": pace} if pace else {})
        terms = (terms.with_preset(preset) if preset else terms).with_options(split_options(options or ""))
        await self._open_here(interaction, terms, computers)

    @play.autocomplete("preset")
    async def presets(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        game = GAMES.get(interaction.namespace.game)
        labels = [preset.label for preset in game.presets] if game else []
        return [
            app_commands.Choice(name=label, value=label) for label in labels if typed.lower() in label.lower()
        ]

    @app_commands.command(description="Learn a game against computers, with guidance. It is never rated")
    @app_commands.describe(game="The game to learn", level="How well the computers play")
    @app_commands.choices(game=GAME_CHOICES, level=choices_of(LEVEL))
    @app_commands.guild_only()
    @guarded
    async def practice(self, interaction: discord.Interaction, game: str, level: str = "easy") -> None:
        terms = self._usual_terms(interaction, game).with_options(
            {"level": level, "pace": "relaxed", "rated": "no"}
        )
        await self._open_here(interaction, replace(terms, practice=True), _PRACTICE_RIVALS)

    @control("rematch")
    async def rematch(self, press: Press) -> None:
        old = (await press.look()).game
        terms = old.terms.under(self._usual_terms(press.interaction, old.terms.key).game)
        computers = sum(not seat.starter.is_person for seat in old.seats)
        try:
            await self._open_here(press.interaction, terms, computers, origin=f"rematch {old.id}")
        except games.AlreadyOpen as opened:
            async with self.host.edit(opened.game, BOT) as edit:
                lobby.join(edit.game, self.host.person(press.interaction.user), terms.digest)
            await whisper(press.interaction, "You have a seat in the rematch.")

    def _usual_terms(self, interaction: discord.Interaction, key: str) -> Terms:
        """This server's. It refuses where the server does not play."""
        place = places.place_of(interaction.channel)
        server = settings.server(self.host.db, place.guild)
        if server.channels and not {place.channel, place.parent} & set(server.channels):
            raise Refused(
                f"This server plays in {', '.join(f'<#{channel}>' for channel in server.channels)}."
            )
        if key not in GAMES:
            raise Refused(f"The games are: {', '.join(GAMES)}.")
        return Terms.standard(GAMES[key]).with_options(server.defaults)

    def _new(self, interaction: discord.Interaction, terms: Terms, computers: int, place: Place) -> GameEdit:
        edit = new_game(terms, [Seat(self.host.person(interaction.user))], place)
        if computers >= terms.seats[-1]:
            raise Refused(
                f"{terms.title} seats {terms.seats[-1]} with these options, and one of them is you."
            )
        for _ in range(computers):
            edit.game.seats.append(start.computer_for(edit.game.seats))
        if terms.practice:
            start.start(edit, new_seed())
        else:
            lobby.open_lobby(edit)
        return edit

    async def _open_here(
        self, interaction: discord.Interaction, terms: Terms, computers: int, origin: str | None = None
    ) -> None:
        place = places.place_of(interaction.channel)
        await places.require_posting(self.host.link, place, interaction.app_permissions)
        edit = self._new(interaction, terms, computers, place)
        if edit.game.lobby:
            edit.delivery.retry_at = edit.now + _ANSWER_SECONDS
        try:
            await self.host.create(edit, origin)
        except games.ChannelTaken:
            wanted = f"{terms.key},{terms.practice:d}{computers},{','.join(terms.values.values())}"
            offer = button("Open a thread", "inthread", 0, wanted, "main")
            await show(
                interaction,
                card("This channel already has a game. Yours can have a thread of its own.", row(offer)),
            )
            return
        if terms.practice:
            await whisper(
                interaction, "Press **Take turn** under the board. **Suggest** shows a good move, and why."
            )
        else:
            await self._answer_with_lobby(interaction, edit)

    async def _answer_with_lobby(self, interaction: discord.Interaction, new: GameEdit) -> None:
        """This saves a request, and shows who opened it."""
        post, message = new.delivery.outbox[0], None
        try:
            message = (await interaction.response.send_message(**lobby_ui.message(new.game))).message_id
        finally:
            async with self.host.edit(new.game.id, BOT) as edit:
                edit.delivery.retry_at = 0
                if message:
                    posting.delivered(edit, post, message, posting.shown_as(new, post, message), [])

    @control("inthread")
    async def open_in_thread(self, press: Press) -> None:
        interaction = press.interaction
        key, table, *values = f"{press.argument},".split(",")
        if not (table.isdecimal() and len(table) == 2 and interaction.message):
            raise Refused(OLD_CONTROL)
        terms = self._usual_terms(interaction, key)
        terms = replace(
            terms.with_options(dict(zip(terms.values, values[:-1], strict=False))), practice=table[0] == "1"
        )
        here = interaction.channel
        parent = here.parent if isinstance(here, discord.Thread) else here
        if not isinstance(parent, discord.TextChannel):
            raise Refused("Paddock cannot open a thread here. Use `/play` in another channel or post.")
        places.require(interaction.app_permissions, "create_public_threads", in_thread=True)
        edit = self._new(interaction, terms, int(table[1]), Place(parent.guild.id, None, parent.id))
        try:
            await self.host.create(edit, origin=f"card {interaction.message.id}")
            number = edit.game.id
        except games.AlreadyOpen as opened:
            number = opened.game
        await acknowledge(interaction)
        await show(interaction, card(await self._await_thread(number)))

    async def _await_thread(self, number: int) -> str:
        await self.host.scheduler.tend(number)
        async with self.host.edit(number, BOT) as edit:
            if edit.game.place.channel:
                return f"Your game is in <#{edit.game.place.channel}>."
            if edit.delivery.parked is None:
                return "Discord is slow just now. The thread will open by itself."
            why = OBSTACLES[edit.delivery.parked.why]
            if not edit.game.result:
                results.abandon(edit, "cancelled")
        return f"Paddock could not open a thread: {why}. Use `/play` in another channel."

    async def _change(self, press: Press, change: Callable[[GameEdit], None]) -> None:
        """A press on the lobby itself, which the answer to that press brings up to date."""
        async with press.edit() as edit:
            delivery, pressed = edit.delivery, press.interaction.message
            shown = (
                delivery.current
                if delivery.current and pressed and pressed.id == delivery.current.message
                else None
            )
            change(edit)
            if shown and edit.game.lobby:
                shown.digest = posting.status_digest(edit)
            elif shown:
                delivery.current, delivery.untidy = None, []
                delivery.outbox = [post for post in delivery.outbox if post.kind != "closed"]
        await press.interaction.response.edit_message(**lobby_ui.message(edit.game))

    @control("join", "agree")
    async def join(self, press: Press) -> None:
        person = self.host.person(press.interaction.user)
        await self._change(press, lambda edit: lobby.join(edit.game, person, _seen(press, edit.game)))

    @control("leave")
    async def leave(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.leave(edit, press.user))

    @control("addcpu")
    async def add_computer(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.add_computer(edit.game, press.user))

    @control("start")
    async def start(self, press: Press) -> None:
        interaction = press.interaction
        places.require(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))
        await self._change(
            press, lambda edit: lobby.start_game(edit, press.user, _seen(press, edit.game), new_seed())
        )

    @control("cancel")
    async def cancel(self, press: Press) -> None:
        await self._change(press, lambda edit: lobby.cancel(edit, press.user))

    async def _set(self, press: Press, change: Callable[[Terms], Terms]) -> None:
        async with press.edit() as edit:
            lobby.propose_terms(edit.game, press.user, change(edit.game.terms))
        await show(press.interaction, lobby_ui.options_panel(edit.game))

    @control("options")
    async def options(self, press: Press) -> None:
        game = (await press.look()).game
        lobby.check(game, press.user)
        await show(press.interaction, lobby_ui.options_panel(game))

    @control("preset")
    async def preset(self, press: Press) -> None:
        await self._set(press, lambda terms: terms.with_preset(press.value))

    @control("dropcpu")
    async def remove_computer(self, press: Press) -> None:
        async with press.edit() as edit:
            lobby.remove_computer(edit.game, press.user)
        await show(press.interaction, lobby_ui.options_panel(edit.game))

    @control("option")
    async def option(self, press: Press) -> None:
        if (
            press.value == lobby_ui.ANOTHER_NUMBER
            and press.interaction.type is discord.InteractionType.component
        ):
            game = (await press.look()).game
            for known in game.terms.game.options:
                if known.key == press.argument and known.numbers:
                    await press.interaction.response.send_modal(lobby_ui.number_form(game, known))
                    return
        await self._set(press, lambda terms: terms.with_options({press.argument: press.value}))
