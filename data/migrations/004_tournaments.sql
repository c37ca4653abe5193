CREATE TABLE tournaments (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,  -- Old buttons hold it, so it is never used again.
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    name    TEXT    NOT NULL,                   -- In lower case. Every edition has the same.
    title   TEXT    NOT NULL,
    record  BLOB    NOT NULL,                   -- JSON: terms, players, tables, and what it owes its channel.
    is_over INTEGER NOT NULL DEFAULT 0,
    is_idle INTEGER NOT NULL DEFAULT 0          -- It is over, and has nothing left to do.
);
CREATE INDEX tournaments_by_server ON tournaments (guild);
CREATE INDEX busy_tournaments ON tournaments (id) WHERE NOT is_idle;
CREATE UNIQUE INDEX one_tournament_a_name ON tournaments (guild, name) WHERE NOT is_over;

CREATE TABLE trophies (
    user       INTEGER NOT NULL,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    PRIMARY KEY (user, tournament)
) WITHOUT ROWID;
CREATE INDEX trophies_by_tournament ON trophies (tournament);
