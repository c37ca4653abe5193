"""What migration 3 makes of the first release's rows, before any bot runs."""

import sqlite3
from contextlib import closing

import pytest
from pytest import approx

from cogs.ui import words
from data import database
from data.database import migrate
from data.games import Damaged, Listing, Saved
from engine.host import absence, posting, schedule, votes
from engine.host.clocks import DAY
from tests.released import stock
from tests.released.stock import MANIFEST

USERS = MANIFEST["users"]


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql, values).fetchall()


def load(path, label):
    sql = "SELECT id, record, delivery, due, snapshot FROM games LEFT JOIN matches ON game = id WHERE id = ?"
    return Saved(*query(path, sql, MANIFEST["games"][label]["id"])[0]).open(MANIFEST["written"])


def rewrite(path, label, expression):
    """Changes a row of the old database, for a state that no fixture is in."""
    update = f"UPDATE games SET sitting = CAST({expression} AS BLOB) WHERE id = ?"
    query(path, update.replace("$OLD", "CAST(sitting AS TEXT)"), MANIFEST["games"][label]["id"])


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    migrate(path := stock.unpack(tmp_path_factory.mktemp("released") / "paddock.db"))
    return path


@pytest.fixture
def path(tmp_path):
    return stock.unpack(tmp_path / "paddock.db")


@pytest.mark.parametrize("label", MANIFEST["games"])
def test_a_game_is_as_it_was_and_the_tables_agree(upgraded, label):
    edit, was = load(upgraded, label), MANIFEST["games"][label]
    game, listing = edit.game, Listing.of(edit)
    assert (game.phase, words.plain_names(game)) == (was["phase"], was["seats"])
    assert (game.terms.rules_version, game.terms.values) == (1, was["options"])
    assert listing.people == dict(query(upgraded, "SELECT user, open FROM seats WHERE game = ?", game.id))
    columns = query(upgraded, "SELECT channel, parked FROM games WHERE id = ?", game.id)
    assert columns == [(listing.channel, label == "rally-parked")]
    if game.result and game.turns:
        assert (game.result.places, game.result.fingerprint) == (was["places"], was["fingerprint"])
        is_rated = query(upgraded, "SELECT 1 FROM results WHERE game = ? AND state != 'unrated'", game.id)
        assert (game.result.why_unrated is None) == bool(is_rated)


@pytest.mark.parametrize("label", stock.games("running"))
def test_everybody_has_the_time_left_that_they_had(upgraded, label):
    edit = load(upgraded, label)
    game = edit.game
    # The first release gave back a pause, or the wait for a post, only when that was over.
    held_since = game.pause.since if game.pause else edit.delivery.behind_since
    held = edit.now - held_since if MANIFEST["games"][label]["queued"] or game.pause else 0
    if game.pause:
        votes.resume(edit)
    deadlines = {game.seats[number].person.name: game.deadline(number) for number in game.clocks}
    promised = MANIFEST["games"][label]["deadlines"]
    assert deadlines == {name: due and approx(due + held, abs=0.01) for name, due in promised.items()}


@pytest.mark.parametrize(
    ("label", "presences"),
    [
        ("derby-absent", ["here", "absent"]),
        ("rally-away-stand-in", ["away", "here"]),
        ("derby-away-wait", ["waited_for", "here"]),
        ("rally-resignation", ["here", "here", "gone"]),
    ],
)
def test_presence(upgraded, label, presences):
    assert [seat.presence for seat in load(upgraded, label).game.seats] == presences


def test_the_past_keeps_its_names_and_its_people(upgraded):
    game = load(upgraded, "derby-handed-over").game
    assert [words.plain_names(game, turn)[0] for turn in (1, game.turns + 1)] == ["Lu", "Mo"]
    assert game.seats[0].starter.user == USERS["Lu"]
    assert load(upgraded, "derby-forgotten").game.seats[1].starter.is_forgotten
    ned = load(upgraded, "derby-forgotten-running").game.seats[1].starter
    assert query(upgraded, "SELECT user FROM members WHERE id = ?", ned.member) == [(None,)]
    assert ned.is_forgotten and ned.has_moved


def test_a_waiting_table_still_counts_the_days_that_it_has_waited(upgraded):
    edit = load(upgraded, "derby-away-wait")
    assert edit.game.seats[0].record.waited_seconds >= edit.game.seats[0].back_at - edit.now > DAY
    absence.come_back(edit, 0)
    assert 0 < edit.game.seats[0].record.waited_seconds < DAY


def test_queued_posts_keep_their_nonces_and_their_pings(upgraded, path):
    delivery = load(upgraded, "derby-posts-queued").delivery
    queued = [(post.kind, post.number) for post in delivery.outbox]
    assert queued == [("board", 2), ("board", 3), ("vote", 4), ("offer", 5), ("resigned", 6)]
    assert query(path, "SELECT 1 FROM games WHERE instr(sitting, ?)", delivery.nonce_prefix.encode())
    called = {(call.person.id, call.topic) for call in delivery.calls}
    assert called == {(USERS["Ray"], "turn"), (USERS["Sam"], "turn"), (USERS["Flo"], "offer")}
    assert query(upgraded, "SELECT user, topic FROM dms") == [(USERS["Pia"], "turn")]


@pytest.mark.parametrize(
    ("text", "kind", "facts"),
    [
        ("⏰ Time ran out for {1}, so a stand-in plays this turn.", "late", {"seat": 1}),
        ("⏰ {1} missed two turns in a row. A stand-in plays until they take the seat back.", "absent", {}),
        ("🗳️ {1} does not want to end the game now, unrated.", "declined", {"seat": 1, "motion": "end"}),
        ("🛠️ An admin moved this game from <#77>.", "moved", {"channel": 77}),
        ("🛠️ An admin gave seat 2 to {1}.", "replaced", {"seat": 1}),
        ("Something else about {1}.", "worded", {"text": "Something else about {1}."}),
    ],
)
def test_a_worded_notice_gets_its_kind(path, text, kind, facts):
    outbox = f"json_array(json_object('number', 9, 'kind', 'notice', 'text', '{text}'))"
    rewrite(path, "derby-absent", f"json_set($OLD, '$.outbox', {outbox})")
    query(path, "DELETE FROM games WHERE id != ?", MANIFEST["games"]["derby-absent"]["id"])
    migrate(path)
    (post,) = load(path, "derby-absent").delivery.outbox
    assert (post.kind, {name: getattr(post, name) for name in facts}) == (kind, facts)


def test_a_reminder_rides_on_a_later_post_and_leaves_no_empty_one(upgraded):
    edit = load(upgraded, "derby-reminder-queued")
    assert [post.kind for post in edit.delivery.outbox] == ["calls"]
    votes.propose(edit, USERS["Cy"], "pause")
    schedule.settle(edit)
    (post,) = edit.delivery.outbox
    assert {call.topic for call in posting.calls_on(edit, post)} == {"reminder", "vote"}


def test_a_row_that_cannot_be_converted_fails_alone(path, caplog):
    rewrite(path, "derby-vote", "'{'")
    rewrite(path, "rally-first", "json_set($OLD, '$.key', 'chess')")
    for label in ("rally-first", "derby-paused"):
        query(path, "UPDATE matches SET snapshot = x'00' WHERE game = ?", MANIFEST["games"][label]["id"])
    migrate(path)
    with pytest.raises(Damaged):
        load(path, "derby-vote")
    assert f"Game {MANIFEST['games']['derby-vote']['id']} is damaged" in caplog.text
    others = {label: game["phase"] for label, game in MANIFEST["games"].items() if label != "derby-vote"}
    assert {label: load(path, label).game.phase for label in others} == others
    assert load(path, "rally-first").game.result.places == MANIFEST["games"]["rally-first"]["places"]


def test_a_conversion_that_is_cut_short_changes_nothing(path, monkeypatch):
    before, convert = query(path, "SELECT * FROM games"), database._AFTER_THE_SQL[3]

    def fill_the_disk(db):
        convert(db)
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setitem(database._AFTER_THE_SQL, 3, fill_the_disk)
    with pytest.raises(sqlite3.OperationalError):
        migrate(path)
    assert (query(path, "PRAGMA user_version"), query(path, "SELECT * FROM games")) == ([(2,)], before)
