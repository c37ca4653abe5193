"""One hosted game with no Discord and no database: a store, a scheduler and a channel in miniature."""

from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.audit import export, verify
from engine.club.ratings import Finish, Rating, rate
from engine.host import absence, computers, handover, posting, schedule, start, turns, votes
from engine.host.clocks import DAY, NO_QUIET_HOURS, Hours
from engine.host.delivery import Delivery, Post
from engine.host.edit import GameEdit
from engine.host.hosted import HostedGame
from engine.host.people import Holiday, Person, Place, Preferences
from engine.host.seats import Seat
from engine.host.terms import Terms
from engine.registry import GAMES
from tests.engine.host import promises

NOON = datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp()
ANN, BO, CY, DI, ED, FLO = range(6)  # Each is a user, and the seat that they begin in.


def quiet(start, end, zone="UTC"):
    return Hours(zone, start * 60, end * 60)


def person(user, hours=NO_QUIET_HOURS):
    name = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")[user]
    return Person(user, name, name.lower(), Preferences(hours))


class Sent(NamedTuple):
    at: float
    post: Post
    told: list[tuple[int, str]]


class Table:
    def __init__(self, people=2, key="scramble", *, computers=0, hours=None, now=NOON, terms=None, **options):
        self.now, self.outages, self.channel = now, [], "open"  # Or "failing", or an obstacle.
        self.moves, self.turns, self.sent, self.dms = [], [], [], []
        seats = [Seat(person(user, (hours or {}).get(user, NO_QUIET_HOURS))) for user in range(people)]
        for _ in range(computers):
            seats.append(start.computer_for(seats))
        chosen = replace(Terms.standard(GAMES[key]).with_options(options), **terms or {})
        edit = start.new_game(chosen, seats, Place(1, 1), "nonce", now)
        start.start(edit, "seed")
        self._save(edit)
        self.tend()

    def look(self):
        game, delivery = msgspec.json.decode(self._stored, type=tuple[HostedGame, Delivery])
        edit = GameEdit(game, delivery, self.now, self._snapshot)
        schedule.catch_up(edit, self.outages)
        return edit

    @property
    def game(self):
        return self.look().game

    def _save(self, edit):
        schedule.settle(edit)
        self.moves += edit.moves
        self.turns += edit.turns
        self.dms += [(told.person.id, told.topic) for told in edit.dms]
        if edit.game.result and not edit.game.result.fingerprint:
            export.seal(edit.game, edit.match, self.moves)
        self._stored, self.due = msgspec.json.encode((edit.game, edit.delivery)), edit.due
        self._snapshot = edit.loaded.dump() if edit.loaded else edit.snapshot

    def change(self, function, *arguments, **keywords):
        """Saves a change, unless it raises. Nothing follows from it until `tend`."""
        edit = self.look()
        answer = function(edit, *arguments, **keywords)
        self._save(edit)
        return answer

    def do(self, function, *arguments, **keywords):
        answer = self.change(function, *arguments, **keywords)
        self.tend()
        return answer

    @contextmanager
    def editing(self):
        edit = self.look()
        yield edit
        self._save(edit)
        self.tend()

    def tend(self):
        for _ in range(30):
            if self.due is None or self.due > self.now:
                return
            self.change(self._work)
            while self._deliver():
                pass
        raise AssertionError("The scheduler spins.")

    def _work(self, edit):
        schedule.elapse(edit)
        for _ in range(5000):
            if (number := computers.next_seat(edit.game)) is None:
                return
            computers.play(edit, number)
        raise AssertionError("The computers never stop.")

    def _deliver(self):
        edit = self.look()
        delivery = edit.delivery
        has_work = delivery.outbox or (not delivery.parked and (posting.needs_edit(edit) or delivery.untidy))
        if delivery.retry_at > self.now or not has_work or computers.next_seat(edit.game) is not None:
            return False
        if self.channel == "failing":
            delivery.failed(self.now)
        elif self.channel != "open":
            posting.park(edit, self.channel)
        elif delivery.outbox:
            post = delivery.outbox[0]
            told = posting.calls_on(edit, post)
            promises.check_post(edit, post, told)
            self.sent.append(Sent(self.now, post, [(call.person.id, call.topic) for call in told]))
            posting.delivered(edit, post, len(self.sent), posting.shown_as(edit, post, len(self.sent)), told)
        else:
            delivery.untidy, delivery.failures = [], 0
            if delivery.current:
                delivery.current.digest = posting.status_digest(edit)
        self._save(edit)
        return True

    def wait(self, seconds):
        until = self.now + seconds
        for _ in range(5000):
            if self.due is None or self.due > until:
                self.now = until
                return
            self.now = max(self.now, self.due)
            self.tend()
        raise AssertionError("The scheduler spins.")

    def down(self, seconds):
        self.outages.append((self.now, self.now + seconds))
        self.now += seconds
        self.tend()

    def play(self, user, *answers):
        for answer in answers:
            self.do(turns.answer, user, answer)

    def turn(self, *users, answer="take"):
        for user in users:
            self.play(user, answer, answer)

    def play_out(self, idle=()):
        """The `idle` let their time run out."""
        while (edit := self.look()).game.phase == "running":
            seats = edit.game.seats
            if players := [number for number in edit.game.clocks if seats[number].user not in idle]:
                self.play(seats[players[0]].user, computers.think(edit.match, players[0], "normal"))
            else:
                self.wait(self.due - self.now)
        return self.result

    def resign(self, user):
        self.do(absence.resign, user)

    def away(self, user, days, *, waits=False):
        self.do(absence.go_away, user, Holiday(self.now + days * DAY, waits) if days else None)

    def take_back(self, user):
        self.do(absence.take_back, self.game.seat_of(user))

    def set_hours(self, user, hours):
        self.do(absence.update_person, person(user, hours))

    def vote(self, motion, *users):
        for user in users:
            self.do(votes.propose, user, motion)

    def decline(self, user):
        self.do(votes.cast, user, self.game.votes, agree=False)

    def hand_over(self, user, to):
        self.do(handover.offer, user, person(to))
        self.do(handover.accept, self.game.seat_of(user), person(to))

    @property
    def awaited(self):
        return list(self.game.clocks)

    def left(self, number):
        """Seconds from now to that seat's deadline."""
        return self.game.deadline(number) - self.now

    def told(self, topic):
        return [user for sent in self.sent for user, said in sent.told if said == topic]

    def kinds(self, since=0):
        return [sent.post.kind for sent in self.sent[since:]]

    @property
    def story(self):
        events = [event for turn in self.turns for event in turn.events] + self.look().match.events
        return [event.text for event in events]

    def export(self):
        edit = self.look()
        names = [seat.holder.name for seat in edit.game.seats]
        return export.load(export.dump(export.in_full(edit.game, edit.match, names, self.moves)))

    @property
    def result(self):
        """Of a game that is over, whose export must verify."""
        exported = self.export()
        verify.verify(exported, exported.log)
        return self.game.result

    def changes(self):
        """What the result does to each newcomer's rating, by seat. The unrated are left out."""
        result, seats = self.result, self.game.seats
        if result.why_unrated:
            return {}
        finishes = [
            Finish(number, placing.place, placing.team, placing.is_counted, placing.is_undecided)
            for number, placing in enumerate(result.placings)
            if seats[number].starter.is_person
        ]
        after = zip(finishes, rate(finishes, [Rating()] * len(finishes)), strict=True)
        return {finish.member: rating.points - 1000 for finish, rating in after if rating}
