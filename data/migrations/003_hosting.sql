ALTER TABLE games RENAME COLUMN sitting TO record;            -- JSON: terms, seats, clocks and the result.
ALTER TABLE games ADD COLUMN delivery BLOB NOT NULL DEFAULT '';  -- JSON: what the game owes its channel.
ALTER TABLE games ADD COLUMN parked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN origin TEXT;                     -- What opened it, if that must not open two.
CREATE UNIQUE INDEX one_game_an_origin ON games (origin) WHERE ended IS NULL AND origin IS NOT NULL;
CREATE INDEX parked_games ON games (guild) WHERE parked;

-- A game has no channel until its thread is opened.
DROP INDEX one_game_a_channel;
DROP INDEX games_by_channel;
ALTER TABLE games RENAME COLUMN channel TO required_channel;
ALTER TABLE games ADD COLUMN channel INTEGER;
UPDATE games SET channel = required_channel;
ALTER TABLE games DROP COLUMN required_channel;
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE ended IS NULL;
CREATE INDEX games_by_channel ON games (channel);

-- When the bot was down. No clock runs then.
CREATE TABLE outages (began REAL PRIMARY KEY, ended REAL NOT NULL) WITHOUT ROWID;

-- Calls that are still to be sent by DM.
CREATE TABLE dms (
    user     INTEGER NOT NULL,
    game     INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    topic    TEXT    NOT NULL,
    queued   REAL    NOT NULL,
    due      REAL    NOT NULL,
    PRIMARY KEY (user, game, topic)
) WITHOUT ROWID;
CREATE INDEX dms_by_game ON dms (game);

ALTER TABLE finishes ADD COLUMN is_counted INTEGER NOT NULL DEFAULT 1;
ALTER TABLE finishes ADD COLUMN is_undecided INTEGER NOT NULL DEFAULT 0;

-- Established players rank above provisional ones, but seasons that have closed keep their champions.
ALTER TABLE seasons ADD COLUMN by_points_alone INTEGER NOT NULL DEFAULT 0;
UPDATE seasons SET by_points_alone = 1 WHERE state != 'open';
ALTER TABLE ratings ADD COLUMN merit INTEGER NOT NULL DEFAULT 0;
UPDATE ratings SET merit = points + 1000000 * (games >= 5 AND NOT EXISTS (
    SELECT 1 FROM seasons WHERE (seasons.guild, number) = (ratings.guild, season) AND by_points_alone
));
DROP INDEX ladders;
CREATE INDEX ladders ON ratings (guild, season, key, merit DESC, member);

-- A negative user stood for a forgotten player. The record says that now.
DELETE FROM seats WHERE user < 0;

-- What a restore must not take back. Each request to be forgotten leaves a salted hash of the user's id.
CREATE TABLE forgotten (salt BLOB PRIMARY KEY, digest BLOB NOT NULL) WITHOUT ROWID;
-- The seeds of games whose ending a restore has taken back.
CREATE TABLE shown_seeds (seed TEXT PRIMARY KEY) WITHOUT ROWID;
