-- Large values come last in a row, so that reading the others never loads them.

CREATE TABLE operations (
    id INTEGER PRIMARY KEY,
    log_id TEXT NOT NULL UNIQUE,
    project TEXT NOT NULL,
    run TEXT NOT NULL,
    kind TEXT NOT NULL,
    created INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    finished INTEGER,
    arguments TEXT NOT NULL,
    outcome TEXT
);
CREATE INDEX pending_operations ON operations (id) WHERE finished IS NULL;

-- The ids of pruned operations, which must never run again.
CREATE TABLE pruned (log_id TEXT PRIMARY KEY) WITHOUT ROWID;

-- The instances that the next server is to expect.
CREATE TABLE instances (run TEXT PRIMARY KEY, peer TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE projects (path TEXT PRIMARY KEY) WITHOUT ROWID;

-- The last batch applied of each stream.
CREATE TABLE streams (stream TEXT PRIMARY KEY, sequence INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE logs (
    id INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    level INTEGER NOT NULL,
    timestamp INTEGER NOT NULL,
    operation TEXT,
    -- The ids that a peer chose for this entry and its repeats, each followed by a line feed.
    names TEXT NOT NULL,
    count INTEGER NOT NULL,
    recovered INTEGER NOT NULL,
    message TEXT NOT NULL,
    stack_trace TEXT NOT NULL
);

-- The search index of the logs; see segment.rs.
CREATE TABLE log_blocks (last_log INTEGER PRIMARY KEY, last_segment INTEGER NOT NULL, sealed INTEGER NOT NULL);
CREATE TABLE log_segments (
    id INTEGER PRIMARY KEY,
    operation TEXT NOT NULL,
    project TEXT NOT NULL,
    level INTEGER NOT NULL,
    count INTEGER NOT NULL,
    oldest_time INTEGER NOT NULL,
    oldest_log INTEGER NOT NULL,
    newest_time INTEGER NOT NULL,
    newest_log INTEGER NOT NULL
);
CREATE INDEX log_segments_by_operation ON log_segments (operation);
CREATE TABLE log_columns (segment INTEGER PRIMARY KEY, text BLOB NOT NULL, keys BLOB NOT NULL, names BLOB NOT NULL);

CREATE TABLE named (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    project TEXT NOT NULL,
    timestamp INTEGER NOT NULL,
    is_list INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    parts INTEGER NOT NULL DEFAULT 1,
    UNIQUE (name, project)
);
-- A list is its parts joined by commas, so that appending rewrites nothing.
CREATE TABLE named_parts (id INTEGER PRIMARY KEY, named INTEGER NOT NULL, json TEXT NOT NULL);
CREATE INDEX named_parts_by_name ON named_parts (named);
