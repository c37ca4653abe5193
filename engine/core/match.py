"""One game in progress: checks answers, keeps the dice, and takes moves back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

import msgspec
from msgspec import Raw, Struct

from engine.core.answers import Path, find_labelled, find_menu, find_move, next_words, random_answer, spell
from engine.core.contract import MOST_SEATS, Advice, AnyGame, Event, MoveContext, Standing, fill
from engine.core.dice import Dice
from engine.core.errors import Refused
from engine.core.options import Options, settle
from engine.core.prompts import Prompt
from engine.registry import rules

SETUP = "setup"
UNDO = "undo"
_TRAIL_LIMIT = 40
_SEAT_NAMES = [f"seat {seat + 1}" for seat in range(MOST_SEATS)]


class Move(Struct, frozen=True):
    """A line of the log. `prompt` is a prompt's key, SETUP (answered with the rules' version) or UNDO."""

    seat: int
    prompt: str
    answer: str
    rolls: list[tuple[int, int]]


class _Rewind(Struct):
    """The state before a run of undoable moves, and every move since."""

    seat: int
    state: Raw
    events: int
    trail: list[Move]
    undoable: list[int]  # Places in the trail. The others are optional answers, which an undo keeps.


class Match(Struct):
    key: str
    options: dict[str, str]
    seed: str
    state: Any
    shape: int
    rules_version: int
    stamps: list[int]  # By seat. A control made under another stamp is stale.
    drawn: int = 0
    events: list[Event] = []  # Since `take_events`.
    turn_ended: bool = False
    heading: str = ""  # Of the turn that has ended, if the game gave one.
    rewind: _Rewind | None = None

    @classmethod
    def begin(cls, game: AnyGame, players: int, options: Options, seed: str) -> tuple[Match, Move]:
        chosen = settle(game.options, options)
        seats = game.seats(chosen)
        if players not in seats:
            needed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else f"exactly {seats[0]}"
            raise Refused(f"{game.title} with these options takes {needed} players, not {players}.")
        context = MoveContext(Dice(seed))
        state = game.setup(players, chosen, context)
        match = cls(game.key, chosen, seed, state, len(game.upgrades), game.rules_version, [0] * players)
        match.drawn, match.events, match.turn_ended = context.dice.drawn, context.events, True
        return match, Move(0, SETUP, str(game.rules_version), context.dice.rolls)

    @classmethod
    def load(cls, snapshot: bytes) -> Match:
        match: Match = _decoder.decode(snapshot)
        game = match.game
        if match.shape > len(game.upgrades):
            raise Refused("This game was saved by a newer Paddock.")
        if match.shape < len(game.upgrades):
            match.rewind = None  # It holds a state in the old shape.
        for upgrade in game.upgrades[match.shape :]:
            state = msgspec.json.decode(match.state)
            upgrade(state)
            match.state = msgspec.json.encode(state)
        match.state = msgspec.json.decode(match.state, type=game.state)
        match.shape = len(game.upgrades)
        return cls(*msgspec.structs.astuple(match))

    def dump(self) -> bytes:
        return msgspec.json.encode(self)

    @property
    def game(self) -> AnyGame:
        return rules(self.key, self.rules_version)

    def prompts(self, seat: int) -> Sequence[Prompt[Any]]:
        return self.game.prompts(self.state, seat)

    def prompt(self, seat: int, key: str) -> Prompt[Any] | None:
        return next((prompt for prompt in self.prompts(seat) if prompt.key == key), None)

    def owed(self, seat: int) -> Prompt[Any] | None:
        """The decision that the game is waiting for from this seat."""
        prompts = self.prompts(seat)
        return prompts[0] if prompts and not prompts[0].optional else None

    def awaited(self) -> list[int]:
        return [seat for seat in range(len(self.stamps)) if self.owed(seat)]

    def view(self, seat: int | None = None) -> Any:
        return self.game.view(self.state, seat)

    @property
    def teams(self) -> list[int]:
        return self.game.teams(len(self.stamps), self.options)

    def standing(self) -> Standing:
        return self.game.standing(self.state)

    def advise(self, seat: int, prompt: Prompt[Any], level: str, rng: Random) -> Advice:
        if level == "random":
            return Advice(random_answer(prompt.menu(), rng))
        return self.game.choose(self.view(seat), prompt, level, rng)

    def tell(self, text: str, to: int | None = None) -> None:
        """Adds the host's own news to the story, where no undo will remove it."""
        self.events.insert(self.rewind.events if self.rewind else len(self.events), Event(text, to))
        if self.rewind:
            self.rewind.events += 1

    def take_events(self) -> list[Event]:
        """Hands over what happened since the last board. What has been told cannot be undone."""
        events, self.events = self.events, []
        self.turn_ended, self.heading, self.rewind = False, "", None
        return events

    def answer(self, seat: int, text: str, key: str | None = None, *, names: Sequence[str] = ()) -> Move:
        """Plays `text` as the answer to the prompt `key`, or to whichever of the seat's prompts it fits.

        With the seats' `names`, a label that names a seat can be typed as it is shown.
        """
        prompt, path = self._check(seat, text, key, names)
        rewind = self.rewind
        if prompt.undoable and (rewind is None or rewind.seat != seat):
            rewind = _Rewind(seat, Raw(msgspec.json.encode(self.state)), len(self.events), [], [])
        context = self._apply(seat, path)
        move = Move(seat, prompt.key, spell(path), context.dice.rolls)
        final = (
            move.rolls or context.revealed or context.turn_ended or not (prompt.undoable or prompt.optional)
        )
        if rewind is None or final or len(rewind.trail) >= _TRAIL_LIMIT:
            self.rewind = None
        else:
            if prompt.undoable:
                rewind.undoable.append(len(rewind.trail))
            rewind.trail.append(move)
            self.rewind = rewind
        for stale in range(len(self.stamps)) if context.turn_ended else [seat]:
            self.stamps[stale] += 1
        if context.turn_ended:
            self.turn_ended, self.heading = True, context.heading
        return move

    def can_undo(self, seat: int) -> bool:
        return self.rewind is not None and self.rewind.seat == seat and self.owed(seat) is not None

    def undo(self, seat: int) -> Move:
        rewind = self.rewind
        if rewind is None or not self.can_undo(seat):
            raise Refused("Nothing to undo: a roll, a draw, a reveal or the end of a turn is final.")
        undone = rewind.trail.pop(rewind.undoable.pop())
        self.state = msgspec.json.decode(rewind.state, type=self.game.state)
        del self.events[rewind.events :]
        for move in rewind.trail:
            self._apply(move.seat, self._check(move.seat, move.answer, move.prompt)[1])
        if not rewind.undoable:
            self.rewind = None
        self.stamps[seat] += 1
        return Move(seat, UNDO, undone.answer, [])

    def _check(
        self, seat: int, text: str, key: str | None, names: Sequence[str] = ()
    ) -> tuple[Prompt[Any], Path]:
        asked = [(prompt, prompt.tidy(text)) for prompt in self.prompts(seat) if key in (None, prompt.key)]
        for prompt, typed in asked:
            if path := find_move(prompt.menu(), typed):
                return prompt, path
        # Labels come second: they cost more to work out, and must never change what words mean.
        shown = partial(fill, names=names or _SEAT_NAMES)
        for prompt, typed in asked:
            if path := find_labelled(prompt.menu(), typed, shown):
                return prompt, path
        raise Refused(fill(_why_not(asked, is_named=key is not None), _SEAT_NAMES))

    def _apply(self, seat: int, path: Path) -> MoveContext:
        context = MoveContext(Dice(self.seed, self.drawn))
        self.game.apply(self.state, seat, path[-1].move, context)
        self.drawn = context.dice.drawn
        self.events += context.events
        return context


def _why_not(asked: Sequence[tuple[Prompt[Any], str]], *, is_named: bool) -> str:
    reached = []
    for prompt, typed in asked:
        path, menu = find_menu(prompt.menu(), typed)
        # A prompt that is open all game is not what someone meant by a stray word out of turn.
        if path or is_named or not prompt.outlasts_turns:
            reached.append((prompt, typed, path, menu))
    if not reached:
        return "The game is not waiting for you just now."
    prompt, typed, path, menu = max(reached, key=lambda place: len(place[2]))
    if reason := prompt.explain(typed):
        return reason
    what = f" to **{prompt.title}**, so nothing has changed" if prompt.optional else ""
    lead = f"After `{spell(path)}` comes" if path else "Begin with"
    return f"That is not a legal answer{what}. {lead}: {next_words(menu)}."


class _Saved(Match):
    """A snapshot whose state is still JSON, because its type depends on the game."""

    state: Raw


_decoder = msgspec.json.Decoder(_Saved)
