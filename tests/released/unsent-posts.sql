-- A game, a running league and a league that is signing up, as cce5d96 stored them, with no post sent yet.
-- unsent-posts.jsonl has the messages that cce5d96 made of those posts.
BEGIN TRANSACTION;
CREATE TABLE acts (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id     INTEGER NOT NULL,
    game_id      INTEGER,  -- none for an act on the whole server
    step_id      INTEGER,
    at           REAL    NOT NULL,
    kind         TEXT    NOT NULL,
    told         TEXT    NOT NULL,
    secret       TEXT    NOT NULL,  -- shown only once the step's secrets are
    user_id      INTEGER,
    name         TEXT,
    reason       TEXT,
    subject_id   INTEGER,
    subject_name TEXT
);
CREATE TABLE bars (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE TABLE blocks (
    user_id    INTEGER NOT NULL,
    blocked_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;
CREATE TABLE correspondents (
    user_id    INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    read_to    INTEGER NOT NULL  -- every DM up to this message has been dealt with
);
CREATE TABLE drafts (
    step_id INTEGER NOT NULL REFERENCES steps (id),
    seat_id INTEGER NOT NULL REFERENCES seats (id),
    lines   TEXT    NOT NULL,
    ready   INTEGER NOT NULL,
    warned  INTEGER NOT NULL,  -- the player has seen the warnings about these lines
    earlier TEXT    NOT NULL,  -- the versions that `undo` goes back through
    PRIMARY KEY (step_id, seat_id)
) WITHOUT ROWID;
INSERT INTO "drafts" VALUES(1,1,'["A: 0601 0602 0603 0604 0605 0606 0607 in line","B: 0608 0609 0610 0611 0612 0613 0614 in line","C: 0615 0616 0617 0618 0619 0620 0621 in line","D: 0210 0211 0311 in box"]',1,1,'[[]]');
INSERT INTO "drafts" VALUES(1,2,'["A: 2601 2602 2603 2604 2605 2606 2607 in line","B: 2608 2609 2610 2611 2612 2613 2614 in line","C: 2615 2616 2617 2618 2619 2620 2621 in line","D: 3010 3011 2911 in box"]',1,1,'[[]]');
INSERT INTO "drafts" VALUES(2,1,'["B: hold tactical line halt and engage"]',0,1,'[[]]');
CREATE TABLE entrants (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    league_id INTEGER NOT NULL,
    user_id   INTEGER,  -- none once erased
    name      TEXT,
    seed      INTEGER NOT NULL,
    withdrawn INTEGER NOT NULL
);
INSERT INTO "entrants" VALUES(1,1,1,'Ann',1033075539,0);
INSERT INTO "entrants" VALUES(2,1,2,'Bob',599369880,0);
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE fixtures (
    league_id INTEGER NOT NULL,
    round     INTEGER NOT NULL,
    leg       INTEGER NOT NULL,
    first     INTEGER NOT NULL,
    second    INTEGER NOT NULL,
    game_id   INTEGER NOT NULL UNIQUE,
    PRIMARY KEY (league_id, round, leg, first, second)
) WITHOUT ROWID;
INSERT INTO "fixtures" VALUES(1,1,0,2,1,2);
INSERT INTO "fixtures" VALUES(1,1,1,1,2,3);
CREATE TABLE follows (
    game_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    kind         TEXT    NOT NULL,
    settings     TEXT    NOT NULL,
    status       TEXT    NOT NULL CHECK (status IN ('lobby', 'playing', 'finished', 'cancelled')),
    guild_id     INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    card_id      INTEGER,
    thread_id    INTEGER,
    shuffle_key  BLOB    NOT NULL,
    step_id      INTEGER REFERENCES steps (id),
    locked       INTEGER NOT NULL DEFAULT 0,  -- everyone is ready, and the step waits to be resolved
    halted       INTEGER NOT NULL DEFAULT 0,  -- resolving it failed
    draw_offer   TEXT,                        -- the side that offers
    winner       TEXT,
    ending       TEXT    NOT NULL DEFAULT '',
    created_at   REAL    NOT NULL
, terms   TEXT    NOT NULL DEFAULT '{}', clock   TEXT    NOT NULL DEFAULT '{}', wake_at REAL, owed    REAL    NOT NULL DEFAULT 0, held    INTEGER NOT NULL DEFAULT 0, ended_at REAL);
INSERT INTO "games" VALUES(1,'foxtrot','{"scenario":"king-of-the-hill","map":"dust-bowl"}','playing',10,20,NULL,NULL,X'020A7C91E30725BB191818987340DEC6040AFF93923840DE685E1E1D7B3D071A',2,0,0,NULL,NULL,'',1767000000.0,'{}','{"since":1767000000.0,"heard":{"1":1767000000}}',1767518400.0,0.0,0,NULL);
INSERT INTO "games" VALUES(2,'fortress','{"special_ops":"on","top_face_only":"off","turn_limit":"30"}','playing',10,20,NULL,NULL,X'68BC23B5950DFA4317F4C8CD5612EC059857FBAAE30824D6A86270174F5E9FCB',3,0,0,NULL,NULL,'',1767000000.0,'{"pace":{"seconds":86400},"missed":"forfeit"}','{"since":1767000000.0,"due":1767086400.0}',1767064800.0,0.0,0,NULL);
INSERT INTO "games" VALUES(3,'fortress','{"special_ops":"on","top_face_only":"off","turn_limit":"30"}','playing',10,20,NULL,NULL,X'F0338AB884F95EB1E72CEB1C55A69D02644113C93E2EF5E5B1737234FE1D2546',4,0,0,NULL,NULL,'',1767000000.0,'{"pace":{"seconds":86400},"missed":"forfeit"}','{"since":1767000000.0,"due":1767086400.0}',1767064800.0,0.0,0,NULL);
CREATE TABLE holders (
    seat_id INTEGER PRIMARY KEY REFERENCES seats (id),
    user_id INTEGER NOT NULL,
    name    TEXT    NOT NULL,
    joined  INTEGER NOT NULL  -- 0 while the seat is only kept for them
);
INSERT INTO "holders" VALUES(1,1,'Ann',1);
INSERT INTO "holders" VALUES(2,2,'Bob',1);
INSERT INTO "holders" VALUES(3,2,'Bob',1);
INSERT INTO "holders" VALUES(4,1,'Ann',1);
INSERT INTO "holders" VALUES(5,1,'Ann',1);
INSERT INTO "holders" VALUES(6,2,'Bob',1);
CREATE TABLE inbox (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id    INTEGER NOT NULL,
    message_id INTEGER,
    text       TEXT    NOT NULL,
    sent_at    REAL    NOT NULL,
    game_id    INTEGER REFERENCES games (id),
    step_id    INTEGER REFERENCES steps (id),  -- the step it was written for, if that is known
    held       INTEGER NOT NULL                -- it waits for the player to say what it is for
);
INSERT INTO "inbox" VALUES(1,1,NULL,'balanced ready',1767000000.0,1,1,0);
INSERT INTO "inbox" VALUES(2,2,NULL,'balanced ready',1767000000.0,1,1,0);
INSERT INTO "inbox" VALUES(3,1,NULL,'B hold',1767000000.0,1,2,0);
CREATE TABLE insiders (
    game_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role    TEXT    NOT NULL,  -- a side once played, ':umpire', or ':looked' at secret orders
    name    TEXT,              -- none once erased: the row then goes when the game ends
    PRIMARY KEY (game_id, user_id, role)
) WITHOUT ROWID;
CREATE TABLE leagues (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    kind       TEXT    NOT NULL,
    format     TEXT    NOT NULL CHECK (format IN ('round-robin', 'knockout')),
    rotation   TEXT    NOT NULL,  -- each round's settings, in turn
    terms      TEXT    NOT NULL,
    status     TEXT    NOT NULL CHECK (status IN ('signing-up', 'playing', 'finished', 'cancelled')),
    champion   INTEGER,
    stale      INTEGER NOT NULL   -- a result has changed since it was last looked at
);
INSERT INTO "leagues" VALUES(1,10,20,'Spring','fortress','knockout','[{"special_ops":"on","top_face_only":"off","turn_limit":"30"}]','{"pace":{"seconds":86400},"missed":"forfeit"}','playing',NULL,0);
INSERT INTO "leagues" VALUES(2,10,20,'Summer','fortress','knockout','[{"special_ops":"on","top_face_only":"off","turn_limit":"30"}]','{"pace":{"seconds":86400},"missed":"forfeit"}','signing-up',NULL,0);
CREATE TABLE maps (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    name     TEXT    NOT NULL,
    settings TEXT    NOT NULL,  -- what a game on it is started with
    PRIMARY KEY (guild_id, kind, name)
) WITHOUT ROWID;
CREATE TABLE misses (
    user_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL
);
CREATE TABLE posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id    INTEGER NOT NULL,  -- 0 for a post that belongs to no game
    audience   TEXT    NOT NULL CHECK (audience IN ('card', 'thread', 'seat', 'user', 'channel')),
    seat_id    INTEGER,
    body       TEXT    NOT NULL,
    pages_sent INTEGER NOT NULL DEFAULT 0,
    tried_at   REAL,  -- set while a page may have been sent without our hearing back
    failures   INTEGER NOT NULL DEFAULT 0,
    due_at     REAL    NOT NULL,
    done       INTEGER NOT NULL DEFAULT 0,
    address    INTEGER,  -- the user or channel; a 'user' post with none is for the server's owner
    message_id INTEGER  -- of the last page sent
);
INSERT INTO "posts" VALUES(1,1,'card',NULL,'{"text":"**King of the Hill.** A point for each turn that ends with your tank on the Hill. First to 10.\nMap: Dust Bowl · Turn limit: none\n\n**🔵 Blue:** name:1\n**🔻 Red:** *open*\n\n**Pace:** no deadlines. After 7 days of silence, the other side may claim the win.\n\nPress Join to play. You don''t need to know the rules.","buttons":[{"label":"Join","action":"join","game":1,"step":0,"value":0,"tone":"go","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":1,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Cancel","action":"cancel","game":1,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #1 · Exercise Foxtrot","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(2,1,'thread',NULL,'{"text":"## Exercise Foxtrot: King of the Hill\n🔵 Blue ping:1 against 🔻 Red ping:2\nA point for each turn that ends with your tank on the Hill. First to 10.\n\n**Next: Set-up.** name:1 and name:2: give your orders by DM or with the buttons, then press Ready.\n-# This thread is public. Text typed here is not read as orders.\n-# Exercise Foxtrot is by David Masad.\n-# Seal on the next dice: fa1e9e05c1a8b09fb2f0c23e22f6a8299abca709b07f4d40cfee4528d48691c8","buttons":[{"label":"Order by Tapping","action":"panel","game":1,"step":1,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"My Briefing","action":"status","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":1,"side":null,"place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(3,1,'card',NULL,'{"text":"**King of the Hill.** A point for each turn that ends with your tank on the Hill. First to 10.\nMap: Dust Bowl · Turn limit: none\n\n**🔵 Blue:** name:1\n**🔻 Red:** name:2\n\n**Pace:** no deadlines. After 7 days of silence, the other side may claim the win.\n\nBeing played in link:1","buttons":[{"label":"Rules","action":"rules","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Follow","action":"follow","game":1,"step":1,"value":1,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #1 · Exercise Foxtrot","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(4,1,'seat',1,'{"text":"## Game #1 · Set-up\nKing of the Hill. You are **🔵 Blue**, against 🔻 Red (name:2), in link:1\n\n**Objective:** End a turn with a tank on the Hill at 1611 to score a point. First to 10 wins.\nSplit your 24 hovertanks into up to five platoons, A to E, in columns 01 to 06. A hex is its column then its row: 0804 is column 08, row 04.\n\n**Quickest: take a ready-made deployment.** Press its button or send its name.\n• `balanced`: three lines of 7 abreast, and 3 guards behind\n• `spearhead`: a line of 12 in the centre, a box of 4 on each wing, and 4 guards\n• `pincer`: two lines of 5 on each wing, and 4 guards\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nA: 9 at 0505 in line\nB: 9 at 0516 in line\nC: 6 at 0311 in box\n```\nThen press **Ready** or send `ready`.","buttons":[{"label":"Balanced","action":"choose","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Spearhead","action":"choose","game":1,"step":1,"value":1,"tone":"plain","kind":"","options":[],"row":null},{"label":"Pincer","action":"choose","game":1,"step":1,"value":2,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":1,"step":1,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":1,"side":"blue","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(5,1,'seat',2,'{"text":"## Game #1 · Set-up\nKing of the Hill. You are **🔻 Red**, against 🔵 Blue (name:1), in link:1\n\n**Objective:** End a turn with a tank on the Hill at 1611 to score a point. First to 10 wins.\nSplit your 24 hovertanks into up to five platoons, A to E, in columns 26 to 31. A hex is its column then its row: 0804 is column 08, row 04.\n\n**Quickest: take a ready-made deployment.** Press its button or send its name.\n• `balanced`: three lines of 7 abreast, and 3 guards behind\n• `spearhead`: a line of 12 in the centre, a box of 4 on each wing, and 4 guards\n• `pincer`: two lines of 5 on each wing, and 4 guards\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nA: 9 at 2705 in line\nB: 9 at 2716 in line\nC: 6 at 2911 in box\n```\nThen press **Ready** or send `ready`.","buttons":[{"label":"Balanced","action":"choose","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Spearhead","action":"choose","game":1,"step":1,"value":1,"tone":"plain","kind":"","options":[],"row":null},{"label":"Pincer","action":"choose","game":1,"step":1,"value":2,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":1,"step":1,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":1,"side":"red","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(6,1,'thread',NULL,'{"text":"✅ 🔵 Blue (name:1) is ready. Waiting for 🔻 Red (name:2).","buttons":[],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(7,1,'thread',NULL,'{"text":"🔒 Set-up: orders locked.\n-# Receipts: Blue edc4df5bae4c05f1e739d9057d90891a84ec0f9b4f9c3dc688adeace923161c4 · Red 5374facb3454aa63dd8f47eb52069a415a33cc0ca6e4f846c60f5f4cc7ae8acf","buttons":[],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(8,1,'thread',NULL,'{"text":"## Set-up: results\n🔵 **Blue''s deployment**\n**A** 7 tanks in line, 0601 to 0607\n**B** 7 tanks in line, 0608 to 0614\n**C** 7 tanks in line, 0615 to 0621\n**D** 3 tanks in box, 0210 to 0311\n\n🔻 **Red''s deployment**\n**A** 7 tanks in line, 2601 to 2607\n**B** 7 tanks in line, 2608 to 2614\n**C** 7 tanks in line, 2615 to 2621\n**D** 3 tanks in box, 2911 to 3011\n\n**Hill points: Blue 0, Red 0 (first to 10) · Tanks: Blue 24, Red 24**\n\n**Next: Turn 1.** name:1 and name:2: give your orders by DM or with the buttons, then press Ready.\n-# Salts: Blue 1c9338eb9c4746e1c7c03aa4af28451b · Red e57acc10f53c55bd65c8462f1402834e\n-# Key to these dice: f71998fe363b9c29116c80b5eecf33a2fedca3b6159724384485804b71651029\n-# Seal on the next dice: 8fb9ae7a9a0561cb25a5503b349d55cd1e7d46c47337be2450d9c340610d7769\n-# This thread is public. Text typed here is not read as orders.","buttons":[{"label":"Order by Tapping","action":"panel","game":1,"step":2,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"My Briefing","action":"status","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":2,"side":null,"place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[{"step":2,"side":null,"place":"","kind":"film","draft":[]},{"step":2,"side":null,"place":"","kind":"close-up","draft":[]}],"attested":true}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(9,1,'seat',1,'{"text":"## Game #1 · Turn 1\nKing of the Hill. You are **🔵 Blue**, against 🔻 Red (name:2), in link:1\n\n**Last result:** Both companies are deployed.\nHill points: Blue 0, Red 0 (first to 10) · Tanks: Blue 24, Red 24\n\n**Objective:** End a turn with a tank on the Hill at 1611 to score a point. First to 10 wins.\n**Your platoons** carry on like this unless you order otherwise:\n**A** (7) hold · line · Halt and Engage\n**B** (7) hold · line · Halt and Engage\n**C** (7) hold · line · Halt and Engage\n**D** (3) hold · box · Halt and Engage\n\nAn order is a platoon and any of: a hex, `hill` or `hold`; `tactical` (4 hexes) or `strategic` (8, at -2 in a fight); `line`, `column` or `box`; `engage`, `halt and engage`, `return fire`, `halt and return fire` or `evade`.\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nA: hill tactical line engage\nB: hold, return fire\n```\nThen press **Ready** or send `ready`.","buttons":[{"label":"All hold","action":"choose","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":1,"step":2,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Ready","action":"ready","game":1,"step":2,"value":0,"tone":"go","kind":"","options":[],"row":null}],"board":{"step":2,"side":"blue","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(10,1,'seat',2,'{"text":"## Game #1 · Turn 1\nKing of the Hill. You are **🔻 Red**, against 🔵 Blue (name:1), in link:1\n\n**Last result:** Both companies are deployed.\nHill points: Blue 0, Red 0 (first to 10) · Tanks: Blue 24, Red 24\n\n**Objective:** End a turn with a tank on the Hill at 1611 to score a point. First to 10 wins.\n**Your platoons** carry on like this unless you order otherwise:\n**A** (7) hold · line · Halt and Engage\n**B** (7) hold · line · Halt and Engage\n**C** (7) hold · line · Halt and Engage\n**D** (3) hold · box · Halt and Engage\n\nAn order is a platoon and any of: a hex, `hill` or `hold`; `tactical` (4 hexes) or `strategic` (8, at -2 in a fight); `line`, `column` or `box`; `engage`, `halt and engage`, `return fire`, `halt and return fire` or `evade`.\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nA: hill tactical line engage\nB: hold, return fire\n```\nThen press **Ready** or send `ready`.","buttons":[{"label":"All hold","action":"choose","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":1,"step":2,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":1,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Ready","action":"ready","game":1,"step":2,"value":0,"tone":"go","kind":"","options":[],"row":null}],"board":{"step":2,"side":"red","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(11,0,'channel',NULL,'{"text":"🏟️ **league:1** (league #1)\nA knockout of Fortress America, for up to 32 players.\n\n**By round:**\n- Government against Rebels (Turn limit: 30, Special operations: on)\nWhere the sides differ, a match is two games with the sides swapped.\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n**Ties:** A level match is played once more. If it is still level, the better seed goes through. Seeds are drawn by lot.","buttons":[{"label":"Sign Up","action":"l-join","game":0,"step":1,"value":0,"tone":"go","kind":"","options":[],"row":null},{"label":"Withdraw","action":"l-leave","game":0,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,20,NULL);
INSERT INTO "posts" VALUES(12,0,'channel',NULL,'{"text":"🏟️ **league:2** (league #2)\nA knockout of Fortress America, for up to 32 players.\n\n**By round:**\n- Government against Rebels (Turn limit: 30, Special operations: on)\nWhere the sides differ, a match is two games with the sides swapped.\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n**Ties:** A level match is played once more. If it is still level, the better seed goes through. Seeds are drawn by lot.","buttons":[{"label":"Sign Up","action":"l-join","game":0,"step":2,"value":0,"tone":"go","kind":"","options":[],"row":null},{"label":"Withdraw","action":"l-leave","game":0,"step":2,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,20,NULL);
INSERT INTO "posts" VALUES(13,0,'channel',NULL,'{"text":"🏟️ **league:1** (league #1): entrant:1 has signed up, which makes 1.","buttons":[],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,20,NULL);
INSERT INTO "posts" VALUES(14,0,'channel',NULL,'{"text":"🏟️ **league:1** (league #1): entrant:2 has signed up, which makes 2.","buttons":[],"board":null,"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,20,NULL);
INSERT INTO "posts" VALUES(15,2,'card',NULL,'{"text":"**Government against Rebels.** The rebel wins by holding 18 cities, and the government by cutting it to 2.\nTurn limit: 30 · Special operations: on\n\n**🟩 Government:** name:3\n**🔺 Rebel:** name:4\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n\nPress Join to play. You don''t need to know the rules.","buttons":[{"label":"Join","action":"join","game":2,"step":0,"value":0,"tone":"go","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":2,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Cancel","action":"cancel","game":2,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #2 · Fortress America","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(16,2,'thread',NULL,'{"text":"## Fortress America: Government against Rebels\n🟩 Government ping:3 against 🔺 Rebel ping:4\nThe rebel wins by holding 18 cities, and the government by cutting it to 2.\n\n**Next: Government set-up.** name:3: give your orders by DM or with the buttons, then press Ready.\n⏰ Orders are due time:1767086400.\n-# This thread is public. Text typed here is not read as orders.\n-# An unofficial version of Alex Rodriguez''s scenario for Michael Gray''s Fortress America.\n-# Seal on the next dice: 6964fd7cbb71daecb98521588456940988aaa761382940c5e8c8b58195ba328a\n-# Seal on the shuffles: df73b93300eff09153327f0e9930734894f5bfeb254d3e204b3c78b4670c99f1","buttons":[{"label":"Order by Tapping","action":"panel","game":2,"step":3,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"My Briefing","action":"status","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":3,"side":null,"place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(17,2,'card',NULL,'{"text":"**Government against Rebels.** The rebel wins by holding 18 cities, and the government by cutting it to 2.\nTurn limit: 30 · Special operations: on\n\n**🟩 Government:** name:3\n**🔺 Rebel:** name:4\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n\nBeing played in link:2","buttons":[{"label":"Rules","action":"rules","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Follow","action":"follow","game":2,"step":3,"value":1,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #2 · Fortress America","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(18,2,'seat',3,'{"text":"## Game #2 · Government set-up\nGovernment against Rebels. You are **🟩 Government**, against 🔺 Rebel (name:4), in link:2\n\n**Objective:** Cut the rebel to 2 cities as its turn ends. You lose if it holds 18 as your turn ends.\nPlace 8 infantry, 3 mobile, 4 hovertanks, 3 helicopters, 2 bombers, 8 blue infantry, exactly two to a space. Blue infantry start in cities.\n\n**Quickest: take a ready-made deployment.** Press its button or send its name.\n• `nationwide`: pairs in cities from coast to coast\n• `heartland`: a solid east and midwest, leaving the west to reinforcements\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nplace 2 mobile in Washington\nplace 1 mobile, 1 hovertank in Los Angeles\n```\nThen press **Ready** or send `ready`.\n⏰ Orders are due time:1767086400.\n-# You are in several games: start your message with #2, or reply to this one.","buttons":[{"label":"Nationwide","action":"choose","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Heartland","action":"choose","game":2,"step":3,"value":1,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":2,"step":3,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":2,"step":3,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":3,"side":"government","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(19,3,'card',NULL,'{"text":"**Government against Rebels.** The rebel wins by holding 18 cities, and the government by cutting it to 2.\nTurn limit: 30 · Special operations: on\n\n**🟩 Government:** name:5\n**🔺 Rebel:** name:6\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n\nPress Join to play. You don''t need to know the rules.","buttons":[{"label":"Join","action":"join","game":3,"step":0,"value":0,"tone":"go","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":3,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Cancel","action":"cancel","game":3,"step":0,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #3 · Fortress America","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(20,3,'thread',NULL,'{"text":"## Fortress America: Government against Rebels\n🟩 Government ping:5 against 🔺 Rebel ping:6\nThe rebel wins by holding 18 cities, and the government by cutting it to 2.\n\n**Next: Government set-up.** name:5: give your orders by DM or with the buttons, then press Ready.\n⏰ Orders are due time:1767086400.\n-# This thread is public. Text typed here is not read as orders.\n-# An unofficial version of Alex Rodriguez''s scenario for Michael Gray''s Fortress America.\n-# Seal on the next dice: 3f08871bda7c7343c15b5f74f71900632585a7aad796cb64b416f4013d8ef300\n-# Seal on the shuffles: b8a7662336e80622b575e26af2a0dd574d6eb00f8ef214564058f1a27fa8cfab","buttons":[{"label":"Order by Tapping","action":"panel","game":3,"step":4,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"My Briefing","action":"status","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Rules","action":"rules","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":4,"side":null,"place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(21,3,'card',NULL,'{"text":"**Government against Rebels.** The rebel wins by holding 18 cities, and the government by cutting it to 2.\nTurn limit: 30 · Special operations: on\n\n**🟩 Government:** name:5\n**🔺 Rebel:** name:6\n\n**Pace:** by post, 1 day a turn. A late player gets 6 hours of grace, then their saved or standing orders run. After 3 missed turns in a row, the game is forfeited.\n\nBeing played in link:3","buttons":[{"label":"Rules","action":"rules","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Follow","action":"follow","game":3,"step":4,"value":1,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"Game #3 · Fortress America","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(22,3,'seat',5,'{"text":"## Game #3 · Government set-up\nGovernment against Rebels. You are **🟩 Government**, against 🔺 Rebel (name:6), in link:3\n\n**Objective:** Cut the rebel to 2 cities as its turn ends. You lose if it holds 18 as your turn ends.\nPlace 8 infantry, 3 mobile, 4 hovertanks, 3 helicopters, 2 bombers, 8 blue infantry, exactly two to a space. Blue infantry start in cities.\n\n**Quickest: take a ready-made deployment.** Press its button or send its name.\n• `nationwide`: pairs in cities from coast to coast\n• `heartland`: a solid east and midwest, leaving the west to reinforcements\n\nPress **Order by Tapping**, or reply here with your orders, for example:\n```\nplace 2 mobile in Washington\nplace 1 mobile, 1 hovertank in Los Angeles\n```\nThen press **Ready** or send `ready`.\n⏰ Orders are due time:1767086400.\n-# You are in several games: start your message with #3, or reply to this one.","buttons":[{"label":"Nationwide","action":"choose","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null},{"label":"Heartland","action":"choose","game":3,"step":4,"value":1,"tone":"plain","kind":"","options":[],"row":null},{"label":"Order by Tapping","action":"panel","game":3,"step":4,"value":0,"tone":"main","kind":"","options":[],"row":null},{"label":"Give Orders","action":"write","game":3,"step":4,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":{"step":4,"side":"government","place":"","kind":"board","draft":[]},"title":"","urgent":false,"files":[],"extras":[],"attested":false}',0,NULL,0,1767000000.0,0,NULL,NULL);
INSERT INTO "posts" VALUES(23,0,'channel',NULL,'{"text":"🏟️ **league:1** (league #1)\n**Round 1 of 1: Government against Rebels**\nGame #2: entrant:2 v entrant:1\nGame #3: entrant:1 v entrant:2","buttons":[{"label":"Standings","action":"l-show","game":0,"step":1,"value":0,"tone":"plain","kind":"","options":[],"row":null}],"board":null,"title":"","urgent":false,"files":[],"extras":[{"step":1,"side":null,"place":"","kind":"league","draft":[]}],"attested":false}',0,NULL,0,1767000000.0,0,20,NULL);
CREATE TABLE ratings_rulings (
    game_id INTEGER PRIMARY KEY,
    rated   INTEGER NOT NULL
);
CREATE TABLE receipts (
    id      INTEGER PRIMARY KEY,
    step_id INTEGER NOT NULL,
    seat_id INTEGER NOT NULL,
    kind    TEXT    NOT NULL,  -- ready, missed, waiting or umpire
    lines   TEXT    NOT NULL,
    salt    TEXT    NOT NULL,
    hash    TEXT    NOT NULL,
    locked  INTEGER NOT NULL
);
INSERT INTO "receipts" VALUES(1,1,1,'ready','["A: 0601 0602 0603 0604 0605 0606 0607 in line","B: 0608 0609 0610 0611 0612 0613 0614 in line","C: 0615 0616 0617 0618 0619 0620 0621 in line","D: 0210 0211 0311 in box"]','1c9338eb9c4746e1c7c03aa4af28451b','edc4df5bae4c05f1e739d9057d90891a84ec0f9b4f9c3dc688adeace923161c4',1);
INSERT INTO "receipts" VALUES(2,1,2,'ready','["A: 2601 2602 2603 2604 2605 2606 2607 in line","B: 2608 2609 2610 2611 2612 2613 2614 in line","C: 2615 2616 2617 2618 2619 2620 2621 in line","D: 3010 3011 2911 in box"]','e57acc10f53c55bd65c8462f1402834e','5374facb3454aa63dd8f47eb52069a415a33cc0ca6e4f846c60f5f4cc7ae8acf',1);
CREATE TABLE rematches (
    game_id INTEGER PRIMARY KEY,
    next_id INTEGER NOT NULL
);
CREATE TABLE seats (
    id      INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games (id),
    side    TEXT    NOT NULL
);
INSERT INTO "seats" VALUES(1,1,'blue');
INSERT INTO "seats" VALUES(2,1,'red');
INSERT INTO "seats" VALUES(3,2,'government');
INSERT INTO "seats" VALUES(4,2,'rebel');
INSERT INTO "seats" VALUES(5,3,'government');
INSERT INTO "seats" VALUES(6,3,'rebel');
CREATE TABLE servers (
    guild_id     INTEGER PRIMARY KEY,
    umpire_role  INTEGER,
    creator_role INTEGER,
    channel_id   INTEGER,
    contact_id   INTEGER,  -- who last ran the set-up, and hears of faults
    terms        TEXT NOT NULL DEFAULT '{}',
    removed_at   REAL
);
INSERT INTO "servers" VALUES(10,NULL,NULL,NULL,NULL,'{}',NULL);
CREATE TABLE steps (
    id            INTEGER PRIMARY KEY,
    game_id       INTEGER NOT NULL REFERENCES games (id),
    revision      INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    previous_id   INTEGER REFERENCES steps (id),
    rules_version INTEGER NOT NULL,
    turn          INTEGER NOT NULL,  -- the turn that the events belong to
    orders        TEXT,
    events        TEXT,
    state         TEXT    NOT NULL,
    dice_key      BLOB    NOT NULL,  -- for resolving this step
    opened_at     REAL    NOT NULL, cause       TEXT NOT NULL DEFAULT 'play', shuffle_key BLOB NOT NULL DEFAULT x'', dice_from   INTEGER, copy_of     INTEGER, repeats     INTEGER, edit        TEXT,
    UNIQUE (game_id, revision, number)
);
INSERT INTO "steps" VALUES(1,1,0,0,NULL,1,0,NULL,NULL,'{"scenario":"king-of-the-hill","terrain":{"name":"Dust Bowl","craters":[820,906,907,915,916,1007,1111,1202,1203,1219,1220,1303,1319,1408,1414,1415,1519,1606,1618,1619,1719,1808,1814,1815,1903,1919,2002,2003,2019,2020,2111,2207,2306,2307,2315,2316,2420],"width":31,"height":21},"turn_limit":null,"min_exit":4,"companies":{"blue":{"platoons":{},"score":0,"exited":0},"red":{"platoons":{},"score":0,"exited":0}},"turn":0,"flag":null,"carrier":null,"outcome":null}',X'F71998FE363B9C29116C80B5EECF33A2FEDCA3B6159724384485804B71651029',1767000000.0,'start',X'020A7C91E30725BB191818987340DEC6040AFF93923840DE685E1E1D7B3D071A',NULL,NULL,NULL,NULL);
INSERT INTO "steps" VALUES(2,1,0,1,1,1,0,'{"blue":["A: 0601 0602 0603 0604 0605 0606 0607 in line","B: 0608 0609 0610 0611 0612 0613 0614 in line","C: 0615 0616 0617 0618 0619 0620 0621 in line","D: 0210 0211 0311 in box"],"red":["A: 2601 2602 2603 2604 2605 2606 2607 in line","B: 2608 2609 2610 2611 2612 2613 2614 in line","C: 2615 2616 2617 2618 2619 2620 2621 in line","D: 3010 3011 2911 in box"]}','{"turn":0,"conduct":[],"fights":[],"feats":[],"moves":[]}','{"scenario":"king-of-the-hill","terrain":{"name":"Dust Bowl","craters":[820,906,907,915,916,1007,1111,1202,1203,1219,1220,1303,1319,1408,1414,1415,1519,1606,1618,1619,1719,1808,1814,1815,1903,1919,2002,2003,2019,2020,2111,2207,2306,2307,2315,2316,2420],"width":31,"height":21},"turn_limit":null,"min_exit":4,"companies":{"blue":{"platoons":{"A":{"tanks":{"1":601,"2":602,"3":603,"4":604,"5":605,"6":606,"7":607},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"B":{"tanks":{"1":608,"2":609,"3":610,"4":611,"5":612,"6":613,"7":614},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"C":{"tanks":{"1":615,"2":616,"3":617,"4":618,"5":619,"6":620,"7":621},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"D":{"tanks":{"1":210,"2":211,"3":311},"order":{"target":null,"speed":"tactical","formation":"box","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false}},"score":0,"exited":0},"red":{"platoons":{"A":{"tanks":{"1":2601,"2":2602,"3":2603,"4":2604,"5":2605,"6":2606,"7":2607},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"B":{"tanks":{"1":2608,"2":2609,"3":2610,"4":2611,"5":2612,"6":2613,"7":2614},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"C":{"tanks":{"1":2615,"2":2616,"3":2617,"4":2618,"5":2619,"6":2620,"7":2621},"order":{"target":null,"speed":"tactical","formation":"line","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false},"D":{"tanks":{"1":3010,"2":3011,"3":2911},"order":{"target":null,"speed":"tactical","formation":"box","combat":"halt_and_engage"},"march":{"heading":[2,0],"aim":0,"guide":0,"posts":[],"home":[],"contested":0,"settled":false,"paused":false,"under_way":0,"nearest":9999,"stalled":0,"gap":0,"queuing":false,"refuge":0,"patience":0},"consolidating":false,"has_flag":false}},"score":0,"exited":0}},"turn":1,"flag":null,"carrier":null,"outcome":null}',X'63B51E9A6A3330E3291AA4D3F6B44C69D7FB50791C3427054C934ABE929FD780',1767000000.0,'play',X'020A7C91E30725BB191818987340DEC6040AFF93923840DE685E1E1D7B3D071A',1,NULL,NULL,NULL);
INSERT INTO "steps" VALUES(3,2,0,0,NULL,1,0,NULL,NULL,'{"position":{"options":{"special_ops":true,"top_face_only":false,"turn_limit":30,"cities_to_lose":2},"turn":0,"side":"government","stage":"set-up","units":[],"rebel_holds":[],"declared":[],"reserve":{"infantry":24,"mobile":9,"hovertank":12,"helicopter":9,"bomber":6,"blue infantry":24},"dead":{},"converted":{},"hand_sizes":{"government":0,"rebel":0},"rebel_colour":"red","next_id":1,"log":[],"outcome":null},"secrets":{"government":{"hand":[],"standing":{"hit_first":[],"retreat_toward":[],"firepower":"never"},"carried":[]},"rebel":{"hand":[],"standing":{"hit_first":[],"retreat_toward":[],"firepower":"never"},"carried":[]}},"deck":[22,7,23,25,21,14,6,13,16,10,15,1,11,29,28,24,17,4,18,3,9,19,2,20,5,12,8,26,27],"discards":[],"shuffles":1}',X'2BB2CDEEAD1FD9542789ACEDCEB6DA1530DE1AC64413EBED58A2DBCC5A317663',1767000000.0,'start',X'68BC23B5950DFA4317F4C8CD5612EC059857FBAAE30824D6A86270174F5E9FCB',NULL,NULL,NULL,NULL);
INSERT INTO "steps" VALUES(4,3,0,0,NULL,1,0,NULL,NULL,'{"position":{"options":{"special_ops":true,"top_face_only":false,"turn_limit":30,"cities_to_lose":2},"turn":0,"side":"government","stage":"set-up","units":[],"rebel_holds":[],"declared":[],"reserve":{"infantry":24,"mobile":9,"hovertank":12,"helicopter":9,"bomber":6,"blue infantry":24},"dead":{},"converted":{},"hand_sizes":{"government":0,"rebel":0},"rebel_colour":"red","next_id":1,"log":[],"outcome":null},"secrets":{"government":{"hand":[],"standing":{"hit_first":[],"retreat_toward":[],"firepower":"never"},"carried":[]},"rebel":{"hand":[],"standing":{"hit_first":[],"retreat_toward":[],"firepower":"never"},"carried":[]}},"deck":[3,8,25,22,24,23,16,7,17,2,14,18,6,29,10,19,9,15,4,11,1,13,28,12,21,5,26,20,27],"discards":[],"shuffles":1}',X'ED068000238B02DE9DE39C28680F0163D897711D1E5801B1B12E07704DDD1796',1767000000.0,'start',X'F0338AB884F95EB1E72CEB1C55A69D02644113C93E2EF5E5B1737234FE1D2546',NULL,NULL,NULL,NULL);
CREATE INDEX games_by_guild ON games (guild_id, status);
CREATE INDEX games_by_thread ON games (thread_id);
CREATE INDEX seats_by_game ON seats (game_id);
CREATE INDEX holders_by_user ON holders (user_id);
CREATE INDEX steps_by_turn ON steps (game_id, turn);
CREATE INDEX inbox_by_message ON inbox (message_id);
CREATE INDEX inbox_held ON inbox (user_id) WHERE held;
CREATE INDEX games_locked ON games (halted) WHERE locked AND NOT held;
CREATE INDEX games_halted ON games (halted) WHERE halted;
CREATE INDEX games_waking ON games (wake_at) WHERE wake_at NOT NULL;
CREATE INDEX games_owed ON games (owed) WHERE owed > 0;
CREATE INDEX games_by_step ON games (step_id);
CREATE INDEX steps_by_previous ON steps (previous_id);
CREATE INDEX drafts_by_seat ON drafts (seat_id);
CREATE INDEX inbox_by_user ON inbox (user_id);
CREATE INDEX inbox_by_game ON inbox (game_id);
CREATE INDEX inbox_by_step ON inbox (step_id);
CREATE INDEX receipts_by_step ON receipts (step_id);
CREATE INDEX servers_removed ON servers (removed_at) WHERE removed_at NOT NULL;
CREATE INDEX servers_by_contact ON servers (contact_id);
CREATE INDEX acts_by_game ON acts (guild_id, game_id);
CREATE INDEX acts_by_user ON acts (user_id);
CREATE INDEX acts_by_subject ON acts (subject_id);
CREATE INDEX insiders_by_user ON insiders (user_id);
CREATE INDEX bars_by_guild ON bars (guild_id);
CREATE INDEX posts_waiting ON posts (game_id, id) WHERE NOT done;
CREATE INDEX posts_by_game ON posts (game_id);
CREATE INDEX posts_by_address ON posts (address) WHERE address NOT NULL;
CREATE INDEX misses_by_user ON misses (user_id);
CREATE INDEX misses_by_game ON misses (game_id);
CREATE INDEX follows_by_user ON follows (user_id);
CREATE INDEX leagues_by_guild ON leagues (guild_id);
CREATE INDEX leagues_stale ON leagues (stale) WHERE stale;
CREATE INDEX entrants_by_league ON entrants (league_id);
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE TRIGGER league_result_changed AFTER UPDATE OF status, winner ON games
WHEN old.status != new.status OR old.winner IS NOT new.winner
BEGIN
    UPDATE leagues SET stale = 1 WHERE id = (SELECT league_id FROM fixtures WHERE game_id = new.id);
END;
CREATE INDEX games_playing ON games (wake_at) WHERE status = 'playing';
CREATE INDEX games_open ON games (id) WHERE status IN ('lobby', 'playing');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('posts',23);
INSERT INTO "sqlite_sequence" VALUES('games',3);
INSERT INTO "sqlite_sequence" VALUES('inbox',3);
INSERT INTO "sqlite_sequence" VALUES('leagues',2);
INSERT INTO "sqlite_sequence" VALUES('entrants',2);
COMMIT;
PRAGMA user_version=4;
