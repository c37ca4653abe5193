-- A player in one server. Standings know players by this id alone, so forgetting one changes one row.
CREATE TABLE members (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    guild     INTEGER NOT NULL,
    user      INTEGER,  -- NULL once forgotten.
    name      TEXT    NOT NULL,
    username  TEXT    NOT NULL,
    forgotten INTEGER,  -- The season in which that happened.
    UNIQUE (guild, user)
);
CREATE INDEX members_by_user ON members (user);

CREATE TABLE seasons (
    guild       INTEGER NOT NULL,
    number      INTEGER NOT NULL,
    began       REAL    NOT NULL,
    ends        REAL,     -- NULL if it lasts until an admin closes it.
    days        INTEGER,  -- The length of the seasons that follow.
    channel     INTEGER,  -- Where its champions are announced.
    state       TEXT    NOT NULL CHECK (state IN ('open', 'closed', 'announced')),
    PRIMARY KEY (guild, number)
) WITHOUT ROWID;
CREATE INDEX seasons_by_state ON seasons (state, ends);

-- Results and their finishes are the truth. Steps, ratings and rivalries follow from them.
CREATE TABLE results (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,  -- The order in which games ended.
    game   INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    guild  INTEGER NOT NULL,
    season INTEGER NOT NULL,
    key    TEXT    NOT NULL,
    state  TEXT    NOT NULL CHECK (state IN ('rated', 'unrated', 'void'))
);
CREATE INDEX rated_results ON results (guild, id) WHERE state = 'rated';

-- One for each seat that a person began in.
CREATE TABLE finishes (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    place  INTEGER NOT NULL,
    team   INTEGER NOT NULL,
    build  TEXT,
    reply  REAL,  -- Mean seconds.
    PRIMARY KEY (result, seat)
) WITHOUT ROWID;
CREATE INDEX finishes_by_member ON finishes (member, result);

-- A rating just after a result. Here and below, season 0 is all time and the key '' is all games.
CREATE TABLE steps (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    season INTEGER NOT NULL,
    key    TEXT    NOT NULL,
    result INTEGER NOT NULL,
    mu     REAL    NOT NULL,
    sigma  REAL    NOT NULL,
    games  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (member, season, key, result)
) WITHOUT ROWID;

-- Each member's latest step, in leaderboard order.
CREATE TABLE ratings (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    season INTEGER NOT NULL,
    key    TEXT    NOT NULL,
    guild  INTEGER NOT NULL,
    points INTEGER NOT NULL,
    games  INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    PRIMARY KEY (member, season, key)
) WITHOUT ROWID;
CREATE INDEX ladders ON ratings (guild, season, key, points DESC, member);

CREATE TABLE rivalries (
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    rival  INTEGER NOT NULL,
    met    INTEGER NOT NULL,
    wins   INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (member, rival)
) WITHOUT ROWID;
CREATE INDEX rivals_most_met ON rivalries (member, met DESC);

-- Each rated game's best under each title, so that the runner-up is there when a record is voided.
CREATE TABLE feats (
    result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    title  TEXT    NOT NULL,
    guild  INTEGER NOT NULL,
    key    TEXT    NOT NULL,
    merit  REAL    NOT NULL,
    shown  TEXT    NOT NULL,
    member INTEGER NOT NULL,
    PRIMARY KEY (result, title)
) WITHOUT ROWID;
CREATE INDEX best_feats ON feats (guild, key, title, merit DESC, result);

-- Long jobs go a little at a time. These rows let them go on after a restart.
CREATE TABLE recounts (guild INTEGER PRIMARY KEY, result INTEGER NOT NULL);  -- The next to rate again.
CREATE TABLE forgetting (user INTEGER PRIMARY KEY);
CREATE TABLE departures (guild INTEGER PRIMARY KEY, noticed REAL NOT NULL);
