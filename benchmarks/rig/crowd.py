"""People who play their scripts through the panel, a press at a time."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable
from random import Random

from benchmarks.rig.stock import Game
from cogs.ui import panel
from tests.loopback.interactions import Interaction
from tests.loopback.messages import Message
from tests.loopback.payloads import User
from tests.loopback.players import steps, was_played
from tests.loopback.server import Discord

_BOARD_PATIENCE = 60  # Seconds.
_ASIDES = ("board", "games", "log")


class Stuck(Exception):
    """A player could not go on, and why."""


class Crowd:
    def __init__(self, discord: Discord, thinking: float = 0.4, curiosity: float = 0.1) -> None:
        """`thinking` is the mean pause before a press. `curiosity` is how often people look around."""
        self.discord, self.thinking, self.curiosity = discord, thinking, curiosity
        self.answers: list[tuple[float, float]] = []  # When each press was made, and how long it took.
        self.boards: list[tuple[float, float]] = []  # The same, from the press that ended the turn.
        self.finished: list[float] = []  # When each turn's board arrived.
        self.troubles: Counter[str] = Counter()
        self.leaving = False  # Once set, nobody else arrives.
        self._rng = Random(0)

    async def arrive(self, games: list[Game], rate: float, seconds: float) -> None:
        """Starts turns at random moments, `rate` boards a second, whether or not the bot keeps up."""
        idle = list(games)

        async def turn(game: Game) -> None:
            if await self.play_turn(game) and not game.is_over:
                idle.append(game)

        due = time.perf_counter()
        end = due + seconds
        async with asyncio.TaskGroup() as group:
            while due < end and idle and not self.leaving:
                await asyncio.sleep(due - time.perf_counter())
                game = idle.pop(self._rng.randrange(len(idle)))
                lines = game.script.lines[game.at :]
                length = next((number for number, line in enumerate(lines) if number and line.rests), None)
                due += self._rng.expovariate(rate / sum(line.boards for line in lines[:length]))
                group.create_task(turn(game))

    async def play_turn(self, game: Game) -> bool:
        """Plays until the game next rests. One that ends gets a rematch, so that as many stay open."""
        try:
            shown = await self.play_line(game, None)
            while not (game.is_over or game.line.rests):
                shown = await self.play_line(game, shown)
            if game.is_over:
                await self._press(
                    game, game.users[0], self.discord.messages.newest(game.channel.id, "rematch"), "rematch"
                )
        except Stuck as stuck:
            self.troubles[str(stuck)] += 1
            return False
        return True

    async def play_line(self, game: Game, shown: Message | None) -> Message | None:
        """`shown` is the panel, if the same player still has it open. Returns it if they still do."""
        line, user = game.line, game.users[game.line.seat]
        shown = shown if shown and shown.controls(panel.SUGGEST) else await self._take_turn(game, user)
        if self._rng.random() < self.curiosity:
            await self._press(game, user, shown, panel.SUGGEST)
            await self._press(game, user, shown, panel.BACK)
        posted = len(self.discord.messages.boards(game.channel.id))
        for number, words in enumerate(line.presses, 1):
            wanted = (line.prompt, words, number == len(line.presses))
            step = next((s for s in steps(shown) if (s.prompt, s.words, s.is_move) == wanted), None)
            if step is None:
                raise Stuck("the panel did not offer the script's move")
            answer = await self.act(self.discord.press(user, game.channel, shown, step.control, step.value))
        if not was_played(answer):
            raise Stuck("a move was refused")
        game.at += 1
        if line.boards:
            await self._await_boards(game, posted, line.boards, answer.sent)
        return shown if not (line.boards or game.is_over) and game.line.seat == line.seat else None

    async def act(self, interaction: Awaitable[Interaction | None]) -> Interaction:
        await asyncio.sleep(self.thinking * self._rng.uniform(0.5, 1.5))
        began = time.perf_counter()
        answer = await interaction
        self.answers.append((began, answer.seconds if answer else float("inf")))
        if answer is None:
            raise Stuck("a press was not answered in time")
        return answer

    async def _press(self, game: Game, user: User, message: Message | None, action: str) -> Message:
        if not (message and message.controls(action)):
            raise Stuck(f"there was no {action} button")
        control = message.controls(action)[0]
        return (await self.act(self.discord.press(user, game.channel, message, control))).message

    async def _take_turn(self, game: Game, user: User) -> Message:
        if self._rng.random() < self.curiosity:
            await self.act(self.discord.slash(user, game.channel, self._rng.choice(_ASIDES)))
        board = self.discord.messages.newest(game.channel.id, "turn")
        board = board or (await self.act(self.discord.slash(user, game.channel, "board"))).message
        return await self._press(game, user, board, "turn")

    async def _await_boards(self, game: Game, before: int, count: int, since: float) -> None:
        messages = self.discord.messages
        try:
            async with asyncio.timeout(_BOARD_PATIENCE):
                while len(new := messages.boards(game.channel.id)[before:]) < count:
                    await messages.next_board(game.channel.id)
        except TimeoutError:
            self.boards.append((since, float("inf")))
            raise Stuck("a board did not come") from None
        self.boards.append((since, new[0].posted - since))
        self.finished += [board.posted for board in new]
