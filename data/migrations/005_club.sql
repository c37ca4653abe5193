ALTER TABLE games ADD COLUMN home INTEGER;  -- Whoever sees this channel sees the game. NULL if it is private.
ALTER TABLE games ADD COLUMN is_lobby INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN pool TEXT;     -- The digest of a standard table's terms.
UPDATE games SET
    home = iif(json_extract(CAST(record AS TEXT), '$.place.private'), NULL,
               coalesce(json_extract(CAST(record AS TEXT), '$.place.parent'), channel)),
    is_lobby = json_extract(CAST(record AS TEXT), '$.lobby') IS NOT NULL
WHERE ended IS NULL AND json_valid(CAST(record AS TEXT));
CREATE INDEX open_tables ON games (guild, is_lobby, id, home) WHERE ended IS NULL AND home IS NOT NULL;
CREATE INDEX standard_tables ON games (guild, pool, home) WHERE is_lobby AND pool IS NOT NULL;

-- Those that were not taken up, for as long as they count against sending more.
CREATE TABLE invitations (
    game        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    inviter     INTEGER NOT NULL,
    invitee     INTEGER NOT NULL,
    is_declined INTEGER NOT NULL DEFAULT 0,
    expires     REAL    NOT NULL
);
CREATE INDEX invitations_by_game ON invitations (game);
CREATE INDEX invitations_by_inviter ON invitations (inviter);
CREATE INDEX invitations_by_invitee ON invitations (invitee);

CREATE TABLE hubs (
    guild       INTEGER PRIMARY KEY,
    choice      BLOB    NOT NULL,            -- JSON: what the admin chose.
    post        BLOB    NOT NULL,            -- JSON: where its post is, and what that shows.
    changes     INTEGER NOT NULL DEFAULT 0,  -- Counts up, so that none is missed while the post is edited.
    rests_until REAL    NOT NULL DEFAULT 0,
    due         REAL    NOT NULL DEFAULT 0
);
CREATE INDEX hubs_by_due ON hubs (due);

-- Games that a hub has yet to tell of: a lobby that opened, or a result.
CREATE TABLE hub_news (
    guild     INTEGER NOT NULL REFERENCES hubs ON DELETE CASCADE,
    game      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    is_result INTEGER NOT NULL,
    PRIMARY KEY (guild, is_result, game)
) WITHOUT ROWID;
CREATE INDEX hub_news_by_game ON hub_news (game);
