"""The commands and presses that users cause, and the routes by which the bot answers them."""

import asyncio
from dataclasses import dataclass, field
from time import perf_counter

from tests.loopback import payloads
from tests.loopback.faults import Failure
from tests.loopback.messages import Message

ANSWER = "POST interactions/#/#/callback"
COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5

_REPLY, _THINKING, _UPDATE_LATER, _UPDATE = 4, 5, 6, 7


@dataclass(slots=True)
class Interaction:
    asked: dict  # The command, or the control.
    channel: int
    source: Message | None  # What was pressed.
    sent: float
    answered: asyncio.Future
    finished: asyncio.Future  # Later than `answered` if the bot deferred.
    seconds: float = 0  # Until the answer.
    message: Message | None = None  # What the user sees first, once it is finished.
    data: dict | None = None  # A form, or autocomplete's choices.
    is_thinking: bool = False
    follow_ups: list[Message] = field(default_factory=list)

    def finish(self, message):
        if not self.finished.done():
            self.message, self.is_thinking = message, False
            self.finished.set_result(perf_counter())


class Interactions:
    def __init__(self, gateway, messages):
        self._gateway, self._messages = gateway, messages
        self._open = {}

    def table(self):
        original = "webhooks/#/#/messages/@original"
        return {
            ANSWER: self._callback,
            "POST webhooks/#/#": self._follow_up,
            f"GET {original}": lambda ids, *_: self._answered(ids).message.data,
            f"PATCH {original}": self._edit_original,
            f"DELETE {original}": lambda ids, *_: self._messages.delete(self._answered(ids).message),
        }

    async def cause(self, kind, user, channel, data, source, patience):
        if not channel.shows_to(user.id) or (channel.archived and kind == COMMAND):
            raise ValueError(f"Discord would not let {user.name} do that in channel {channel.id}.")
        number, loop = next(self._messages.ids), asyncio.get_running_loop()
        self._open[number] = pending = Interaction(
            data, channel.id, source, perf_counter(), loop.create_future(), loop.create_future()
        )
        loop.call_later(patience + 30, self._open.pop, number)
        event = payloads.interaction(number, kind, user, channel, data, source and source.data)
        await self._gateway.dispatch("INTERACTION_CREATE", event)
        await asyncio.wait([pending.answered], timeout=patience)
        return None if pending.answered.cancel() or not pending.answered.result() else pending

    def give_up(self):
        for pending in self._open.values():
            if not pending.answered.done():
                pending.answered.set_result(False)

    def _callback(self, ids, body, files):
        pending = self._open.get(ids[0])
        if pending is None or pending.answered.done():
            raise Failure(400, 40060) if pending and pending.seconds else Failure(404, 10062)
        kind, pending.data = body["type"], body.get("data") or {}
        pending.seconds, pending.is_thinking = perf_counter() - pending.sent, kind == _THINKING
        if kind in (_REPLY, _THINKING):
            pending.message = self._messages.post(pending.channel, pending.data, files)
        elif kind == _UPDATE:
            pending.message = self._messages.edit(pending.source, pending.data, files)
        elif kind == _UPDATE_LATER:
            pending.message = pending.source
        answer = {"interaction": {"id": str(ids[0])}, "resource": {"type": kind}}
        if pending.message:
            answer["interaction"]["response_message_id"] = pending.message.data["id"]
            answer["resource"]["message"] = pending.message.data
        pending.answered.set_result(True)
        if kind not in (_THINKING, _UPDATE_LATER):
            pending.finish(pending.message)
        return answer

    def _answered(self, ids):
        pending = self._open.get(ids[1])
        if pending is None or not pending.seconds:
            raise Failure(404, 10015)
        return pending

    def _edit_original(self, ids, body, files):
        pending = self._answered(ids)
        pending.finish(pending.message)
        return self._messages.edit(pending.message, body, files).data

    def _follow_up(self, ids, body, files):
        if (pending := self._answered(ids)).is_thinking:
            return self._edit_original(ids, body, files)
        pending.follow_ups.append(message := self._messages.post(pending.channel, body, files))
        pending.finish(message)
        return message.data
