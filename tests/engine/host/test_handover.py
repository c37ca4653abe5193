import pytest

from engine.core.errors import Refused
from engine.host import computers, handover
from engine.host.clocks import DAY, HOUR
from tests.engine.host.table import ANN, BO, CY, DI, ED, Table, person


def test_the_past_keeps_its_names():
    table = Table()
    table.play(ANN, "take")
    table.wait(HOUR)
    table.hand_over(ANN, CY)
    assert (table.sent[-1].told, table.left(0)) == ([(CY, "turn")], DAY)
    table.play(CY, "take")
    seat = table.game.seats[0]
    takers = [seat.holder_in(turn.number).name for turn in table.turns if "takes" in str(turn.events)]
    assert (takers, seat.starter.name) == (["Ann", "Cy"], "Ann")


def test_a_change_of_holder_makes_the_seats_controls_stale():
    table = Table()
    before = table.look().match.stamps
    table.hand_over(BO, CY)
    assert table.look().match.stamps == [before[0], before[1] + 1]


def test_a_former_player_cannot_take_a_rivals_seat_by_any_road():
    table = Table()
    table.do(handover.offer, BO, person(CY))
    table.hand_over(ANN, CY)
    with pytest.raises(Refused, match="already play"):
        table.do(handover.accept, BO, person(CY))
    table.hand_over(CY, DI)
    for attempt in (
        lambda: table.do(handover.offer, BO, person(ANN)),
        lambda: table.do(handover.replace, BO, person(ANN)),
        lambda: table.do(handover.accept, BO, person(CY)),
    ):
        with pytest.raises(Refused, match="held another seat"):
            attempt()
    table.hand_over(DI, ANN)
    assert table.game.users == [ANN, BO]


@pytest.mark.parametrize("loses", [Table.resign, lambda table, user: table.play(user, "fall")])
def test_nobody_is_given_a_seat_that_has_no_game_left(loses):
    table = Table(3)
    table.do(handover.offer, ANN, person(DI))
    loses(table, ANN)
    with pytest.raises(Refused):
        table.do(handover.accept, ANN, person(DI))
    with pytest.raises(Refused, match="nothing left to play for"):
        table.do(handover.replace, ANN, person(ED))


@pytest.mark.parametrize("user", [ANN, CY])
def test_either_side_can_withdraw_an_offer_and_nobody_else(user):
    table = Table()
    table.do(handover.offer, ANN, person(CY))
    with pytest.raises(Refused, match="two other people"):
        table.do(handover.withdraw, ANN, BO)
    with pytest.raises(Refused, match="not on offer to you"):
        table.do(handover.accept, ANN, person(DI))
    table.do(handover.withdraw, ANN, user)
    for number in (ANN, 2):
        with pytest.raises(Refused, match="withdrawn"):
            table.do(handover.accept, number, person(CY))


def test_an_offer_lapses_after_three_days_of_uptime():
    table = Table(pace="none")
    table.do(handover.offer, BO, person(CY))
    table.down(DAY)
    table.wait(3 * DAY - 1)
    assert table.game.seats[BO].offer
    table.wait(1)
    assert not table.game.seats[BO].offer


def test_offers_ping_a_member_once_a_game_and_run_out():
    table = Table()
    for user in (ANN,) * 5 + (BO,):
        table.do(handover.offer, user, person(CY))
        with pytest.raises(Refused, match="already on offer"):
            table.do(handover.offer, user, person(CY))
        table.do(handover.withdraw, user, user)
    assert table.told("offer") == [CY]
    with pytest.raises(Refused, match="5 times"):
        table.do(handover.offer, ANN, person(DI))


def test_whoever_is_replaced_is_told_and_a_normal_computer_plays_on_for_them():
    table = Table(computers=1, level="random")
    table.do(handover.replace, ANN, None)
    assert (table.told("replaced"), table.game.seats[ANN].name, table.awaited) == ([ANN], "Computer 1", [BO])
    assert [computers.level_of(table.game, number) for number in range(3)] == ["normal", "normal", "random"]
    with pytest.raises(Refused, match="already plays"):
        table.do(handover.replace, ANN, None)
    with pytest.raises(Refused, match="has 3 seats"):
        table.do(handover.replace, 3, None)


def test_a_newcomer_does_not_inherit_a_holiday_or_a_run_of_misses():
    table = Table()
    table.wait(DAY)
    table.away(ANN, 5, waits=True)
    table.do(handover.replace, ANN, person(CY))
    table.turn(BO)
    assert table.left(0) == DAY
    table.wait(DAY)
    assert table.game.seats[0].presence == "here"


def test_a_post_that_waited_does_not_name_the_newcomer_for_what_the_last_holder_did():
    table = Table()
    table.channel = "failing"
    table.vote("end", ANN)
    table.decline(BO)
    table.away(ANN, 2, waits=True)
    table.do(handover.replace, BO, person(CY))
    table.channel = "open"
    table.wait(HOUR)
    assert [(sent.post.kind, sent.post.seat) for sent in table.sent[1:3]] == [("away", ANN), ("replaced", BO)]
    assert table.story[-1] == "🤝 {1} took over seat 2."
