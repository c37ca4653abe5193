"""A seat: who holds it, who held it, and whether they are here."""

from typing import Literal

from msgspec import Struct, field

from engine.host.clocks import Clock
from engine.host.people import Person

# here: the table waits for them.              absent: a stand-in plays until they take the seat back.
# away: a stand-in plays until `back_at`.      waited_for: their clock is held until `back_at`.
# gone: they have left for good.
Presence = Literal["here", "absent", "away", "waited_for", "gone"]


class Holder(Struct, omit_defaults=True):
    """Somebody who sat in a seat: a person, a computer, or a person who has since been forgotten."""

    name: str
    username: str = ""
    user: int | None = None
    last_turn: int = 0
    has_moved: bool = False
    is_forgotten: bool = False
    member: int | None = None  # Once forgotten, their number in the standings, so that beating them counts.

    @property
    def is_person(self) -> bool:
        return self.user is not None or self.is_forgotten


class Offer(Struct):
    user: int
    lapses_at: float


class Record(Struct, omit_defaults=True):
    """How a seat's turns were played."""

    own_turns: int = 0
    missed_turns: int = 0
    misses_in_a_row: int = 0
    reply_seconds: float = 0  # On the clock, over all own turns.
    waited_seconds: float = 0  # That the table has been asked to wait.


class Seat(Struct, omit_defaults=True):
    person: Person | None = None  # None is a computer.
    name: str = ""  # The computer's.
    former: list[Holder] = []  # Oldest first.
    accepted: str = ""  # In a lobby: the digest of the terms that they agreed to.

    presence: Presence = "here"
    back_at: float = 0
    clock: Clock | None = None
    record: Record = field(default_factory=Record)
    resigned: int = 0  # 1 for the first to resign, 2 for the next.
    is_safe: bool = False  # They outlasted every rival, so leaving or missing turns costs them nothing.

    offer: Offer | None = None
    offered: list[int] = []  # Everyone that it has been offered to, once for each offer.

    answered: list[str] = []  # The kinds of decision that this holder has made.
    seen: tuple[int, int] = (0, 0)  # The turn, and the event in it, where their last move began.
    changes: tuple[int, int] = (0, 0)  # A turn, and their undos and optional answers in it.
    may_be_typing_until: float = 0  # For a round that a rival's move, or their deadline, has just ended.
    ran_out_of_time: bool = False  # Since their last move.

    @property
    def user(self) -> int | None:
        return self.person.id if self.person else None

    @property
    def holder(self) -> Holder:
        if self.person is None:
            return Holder(self.name)
        return Holder(self.person.name, self.person.username, self.person.id, has_moved=bool(self.answered))

    @property
    def starter(self) -> Holder:
        """The result is theirs, whoever finishes."""
        return self.former[0] if self.former else self.holder

    @property
    def has_starter_moved(self) -> bool:
        """In any of their spells in the seat."""
        first = self.starter
        spells = (held for held in (*self.former, self.holder) if held.is_person and first.is_person)
        return any(
            held.has_moved for held in spells if (held.user, held.member) == (first.user, first.member)
        )

    @property
    def is_holiday_excused(self) -> bool:
        """Not before they have begun, or one could join in once a stand-in was winning."""
        return self.is_safe or self.has_starter_moved

    @property
    def is_late(self) -> bool:
        """Whether a stand-in is playing this turn, because the clock ran out."""
        return self.clock is not None and self.clock.has_run_out

    @property
    def is_automatic(self) -> bool:
        """Whether a computer answers for this seat just now."""
        return self.person is None or self.is_late or self.presence in ("absent", "away", "gone")

    def holder_in(self, turn: int) -> Holder:
        return next((holder for holder in self.former if holder.last_turn >= turn), None) or self.holder

    def has_held(self, user: int) -> bool:
        return user == self.user or any(holder.user == user for holder in self.former)
