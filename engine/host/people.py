"""Who plays, and where."""

from msgspec import Struct

from engine.host.clocks import NO_QUIET_HOURS, Hours

FORMER_PLAYER = "Former player"
NO_SERVER = 0  # The server of a game in a DM. Discord sends DMs to this one's shard.


class Holiday(Struct, frozen=True):
    until: float
    table_waits: bool  # If not, a stand-in plays.


class Preferences(Struct, frozen=True, omit_defaults=True):
    hours: Hours = NO_QUIET_HOURS
    dms: bool = False
    dms_were_closed: bool = False  # Which is why they are off.
    text_boards: bool = False
    holiday: Holiday | None = None


class Person(Struct, frozen=True):
    id: int
    name: str
    username: str
    preferences: Preferences = Preferences()


class Place(Struct, frozen=True):
    """Where a game is played."""

    guild: int
    channel: int | None  # None until its thread is opened.
    parent: int | None = None  # A thread's channel.
    private: bool = False  # A private thread.

    @property
    def home(self) -> int | None:
        """The channel whose viewers may all see the game."""
        return None if self.private or self.guild == NO_SERVER else self.parent or self.channel
