"""How often somebody may be invited. An invitation that is taken up counts against nobody."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.host.clocks import DAY

UNANSWERED_FOR, DECLINED_FOR = DAY, 7 * DAY
FROM_ONE_PERSON, FROM_EVERYBODY, BY_ONE_PERSON = 2, 6, 20


class Sent(NamedTuple):
    """One that still counts."""

    inviter: int
    invitee: int
    is_declined: bool = False


def why_not(sent: Sequence[Sent], inviter: int, invitee: int) -> str:
    """Empty if the invitation may go."""
    between = [one for one in sent if (one.inviter, one.invitee) == (inviter, invitee)]
    unanswered = [one for one in sent if not one.is_declined]
    if any(one.is_declined for one in between):
        return f"<@{invitee}> declined an invitation of yours this week."
    if len(between) >= FROM_ONE_PERSON:
        return f"<@{invitee}> has not taken up your last {FROM_ONE_PERSON} invitations today."
    if sum(one.invitee == invitee for one in unanswered) >= FROM_EVERYBODY:
        return f"<@{invitee}> has had enough invitations for today."
    if sum(one.inviter == inviter for one in unanswered) >= BY_ONE_PERSON:
        return f"{BY_ONE_PERSON} of your invitations today have not been taken up, which is the limit."
    return ""
