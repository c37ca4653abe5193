CREATE TABLE games (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    guild   INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    key     TEXT    NOT NULL,
    ended   REAL,             -- NULL while the game holds its channel.
    due     REAL,             -- The next deadline, reminder, retry or computer's move.
    sitting BLOB    NOT NULL  -- JSON: seats, clocks and the outbox.
);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE ended IS NULL;
CREATE INDEX games_by_channel ON games (channel);
CREATE INDEX games_by_guild ON games (guild, ended);
CREATE INDEX games_by_due ON games (due) WHERE due IS NOT NULL;

CREATE TABLE matches (
    game     INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    snapshot BLOB NOT NULL  -- JSON. This is the truth: games are never loaded by replay.
);

-- Everyone who holds a seat, or began the game in one.
CREATE TABLE seats (
    user INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    open INTEGER NOT NULL,  -- They hold it now, in a game that has not ended.
    PRIMARY KEY (user, open, game)
) WITHOUT ROWID;
CREATE INDEX seats_by_game ON seats (game);

CREATE TABLE moves (
    game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    move   BLOB    NOT NULL,  -- JSON: seat, prompt, answer and rolls.
    PRIMARY KEY (game, number)
);

CREATE TABLE turns (
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    heading  TEXT    NOT NULL,
    events   BLOB    NOT NULL,  -- JSON.
    snapshot BLOB    NOT NULL,  -- The match after this turn: JSON, compressed with zlib.
    PRIMARY KEY (game, number)
);

CREATE TABLE players (user INTEGER PRIMARY KEY, preferences BLOB NOT NULL);
CREATE TABLE servers (guild INTEGER PRIMARY KEY, settings BLOB NOT NULL);
CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
