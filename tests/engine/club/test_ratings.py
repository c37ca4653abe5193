from random import Random

from openskill.models import BradleyTerryFull

from engine.club.ratings import Finish, Rating, meetings, rate
from engine.host.hosted import rank


def test_ratings_are_exactly_openskills_unless_that_would_lower_a_winners():
    rng, model, spared = Random(1), BradleyTerryFull(), 0
    ours, theirs = [Rating()] * 8, [model.rating() for _ in range(8)]
    for _ in range(200):
        size = rng.choice([1, 1, 2])
        members = rng.sample(range(8), size * rng.randint(2, 6 // size))
        teams = [members[at : at + size] for at in range(0, len(members), size)]
        places = [rng.randint(1, len(teams)) for _ in teams]
        finishes = [Finish(member, places[n], n) for n, team in enumerate(teams) for member in team]
        after = rate(finishes, [ours[member] for member in members])
        rated = model.rate([[theirs[member] for member in team] for team in teams], places)
        for member, mine, its in zip(members, after, [one for team in rated for one in team], strict=True):
            old = ours[member]
            if mine.wins > old.wins and Rating(its.mu, its.sigma).points < old.points:
                its.mu, its.sigma, spared = old.mu, old.sigma, spared + 1
            ours[member], theirs[member] = mine, its
            assert (mine.mu, mine.sigma) == (its.mu, its.sigma)
    assert spared


def test_a_newcomer_has_a_thousand_points():
    assert Rating().points == 1000


def test_a_computer_for_a_partner_is_no_way_to_be_the_underdog():
    pair = [Finish(2, 3, 1), Finish(3, 3, 1)]
    alone = rate([Finish(1, 1, 0), *pair], [Rating()] * 3)
    partnered = rate([Finish(1, 1, 0), *pair, Finish(4, 1, 0)], [Rating()] * 4)
    assert alone == partnered[:3]


def test_whoever_resigns_from_a_winning_team_loses_alone():
    finishes = [Finish(1, 1, 0), Finish(2, 2, 1), Finish(3, 4, 0), Finish(4, 2, 1)]
    stayed, rival, resigned, _ = rate(finishes, [Rating()] * 4)
    together = rate([*finishes[:2], Finish(3, 1, 0), finishes[3]], [Rating()] * 4)
    assert [stayed, rival] == together[:2]
    assert stayed.mu > Rating().mu > resigned.mu == rival.mu
    assert (stayed.wins, rival.wins, resigned.wins) == (1, 0, 0)


def test_partners_against_computers_are_no_contest_even_if_one_resigns():
    partners = [Finish(1, 1, 0), Finish(2, 4, 0)]
    assert rate(partners, [Rating()] * 2) == [None, None]
    assert list(meetings(partners)) == []


def test_whoever_never_moved_is_not_rated_and_gives_nobody_points():
    assert rate([Finish(1, 1, 0), Finish(2, 2, 1, is_counted=False)], [Rating()] * 2) == [None, None]
    pair = [Finish(1, 1, 0), Finish(2, 2, 1)]
    with_idler = rate([*pair, Finish(3, 3, 2, is_counted=False)], [Rating()] * 3)
    assert with_idler == [*rate(pair, [Rating()] * 2), None]


def test_those_who_end_a_game_meet_only_those_who_had_already_lost():
    before = [Rating(30, 3), Rating(20, 3), Rating()]
    still_in, loser = [Finish(n, 1, n, is_undecided=True) for n in range(2)], Finish(2, 3, 2)
    after = rate([*still_in, loser], before)
    assert after[:2] == [rate([one, loser], [before[one.member], before[2]])[0] for one in still_in]


def any_tables(count):
    """Each seat's team, its place by the game's own rules, its forfeit and its rating."""
    rng = Random(2)
    for _ in range(count):
        teams = rng.choice(
            [[0, 1], [0, 1, 2], [0, 1, 0, 1], [0, 1, 1, 1], [0, 1, 2, 0, 1, 2], [0, 1, 2, 3, 4]]
        )
        places = [rng.randint(1, 3) for _ in teams]
        forfeits = [rng.choice([0, 0, 0, 1 + seat, 9]) for seat in range(len(teams))]
        ratings = [Rating(rng.uniform(0, 60), rng.choice([0.3, 1, 4, 8.3])) for _ in teams]
        yield teams, [places[team] for team in teams], forfeits, ratings


def rated(teams, places, forfeits, ratings):
    finishes = [
        Finish(n, *placed) for n, placed in enumerate(zip(rank(forfeits, places), teams, strict=True))
    ]
    return rate(finishes, ratings)


def test_resigning_or_stalling_never_improves_your_own_change_or_a_partners():
    for teams, places, forfeits, ratings in any_tables(300):
        played_on, stalled, resigned_last, resigned_first = (
            rated(teams, places, [forfeit, *forfeits[1:]], ratings) for forfeit in (0, 9, 8, 1)
        )
        assert played_on[0].points >= stalled[0].points >= resigned_last[0].points >= resigned_first[0].points
        for partner in range(1, len(teams)):
            if teams[partner] == teams[0]:
                assert (
                    played_on[partner]
                    == stalled[partner]
                    == resigned_last[partner]
                    == resigned_first[partner]
                )


def test_a_win_never_lowers_a_rating_and_coming_last_never_raises_one():
    wins = 0
    for teams, places, forfeits, ratings in any_tables(600):
        ranks = rank(forfeits, places)
        for seat, (old, new) in enumerate(zip(ratings, rated(teams, places, forfeits, ratings), strict=True)):
            wins += new.wins
            assert new.games == 1
            assert not new.wins or new.points >= old.points
            if all(ranks[seat] > ranks[other] for other, team in enumerate(teams) if team != teams[seat]):
                assert new.points <= old.points
    assert wins > 500
