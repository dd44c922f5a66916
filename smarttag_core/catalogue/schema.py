"""The tables. Each script is one version; a released script never changes, a new one is added after it.

Paths are bytes, because file names need not be UTF-8. A folder's path ends in a slash.
"""

CATALOGUE = (
    """
    CREATE TABLE state (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    -- Ids are never reused within one identity, so a page left open cannot name the wrong photo.
    INSERT INTO state VALUES ('identity', hex(randomblob(8)));

    CREATE TABLE folders (
        id INTEGER PRIMARY KEY,
        path BLOB NOT NULL UNIQUE,
        mount BLOB NOT NULL,
        offline INTEGER NOT NULL DEFAULT 0
    );

    -- time to rejected are as the recogniser last learned them, and null while it does not know the picture.
    CREATE TABLE pictures (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        digest BLOB NOT NULL UNIQUE,
        news INTEGER NOT NULL DEFAULT 0,
        outdated INTEGER NOT NULL DEFAULT 1,
        time REAL, time_is_mtime INTEGER, latitude REAL, longitude REAL, camera TEXT, tags TEXT, rejected TEXT
    );
    CREATE INDEX pictures_with_news ON pictures (news) WHERE news > 0;

    CREATE TABLE descriptors (
        picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
        describer TEXT NOT NULL,
        data BLOB NOT NULL
    );

    CREATE TABLE model_parts (name TEXT PRIMARY KEY, data BLOB NOT NULL);

    CREATE TABLE estimates (
        picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE,
        key TEXT NOT NULL,
        confidence REAL NOT NULL,
        examples TEXT NOT NULL,
        seconds_apart REAL,
        metres_apart REAL,
        PRIMARY KEY (picture, key)
    ) WITHOUT ROWID;
    CREATE INDEX estimates_by_key ON estimates (key);

    CREATE TABLE photos (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        folder INTEGER NOT NULL REFERENCES folders,
        name BLOB NOT NULL,
        stem BLOB NOT NULL,
        sidecars BLOB NOT NULL,
        stamp TEXT NOT NULL,
        step INTEGER NOT NULL,
        urgent INTEGER NOT NULL DEFAULT 0,
        tagged INTEGER NOT NULL DEFAULT 0,
        stale INTEGER NOT NULL DEFAULT 0,
        blocked INTEGER NOT NULL DEFAULT 0,
        problem BLOB,
        gone_at REAL,
        moved_from INTEGER REFERENCES photos ON DELETE SET NULL,
        size INTEGER, mtime REAL,
        identity TEXT,
        described_identity TEXT,
        picture INTEGER REFERENCES pictures ON DELETE SET NULL,
        taken TEXT, latitude REAL, longitude REAL, camera TEXT,
        UNIQUE (folder, name)
    );
    CREATE INDEX photos_queued ON photos (step, urgent DESC, tagged DESC) WHERE step > 0 AND NOT blocked;
    CREATE INDEX photos_by_picture ON photos (picture);
    CREATE INDEX photos_by_stem ON photos (folder, stem);
    CREATE INDEX photos_by_size ON photos (size, described_identity);
    CREATE INDEX photos_moved ON photos (moved_from) WHERE moved_from IS NOT NULL;
    CREATE INDEX photos_gone ON photos (gone_at) WHERE gone_at IS NOT NULL;
    CREATE INDEX photos_with_problems ON photos (step) WHERE problem IS NOT NULL;

    CREATE TABLE marks (
        photo INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
        kind INTEGER NOT NULL,
        key TEXT NOT NULL,
        spelling TEXT NOT NULL,
        PRIMARY KEY (photo, kind, key)
    ) WITHOUT ROWID;
    CREATE INDEX marks_by_key ON marks (kind, key, spelling);
    """,
    """
    ALTER TABLE photos ADD sidecars_mark INTEGER;
    CREATE INDEX photos_by_identity ON photos (identity);
    """,
)

# What no sidecar holds lives in a file of its own, so that it outlives a damaged catalogue.
DECISIONS = (
    """
    CREATE TABLE pending (
        path BLOB NOT NULL, key TEXT NOT NULL, verb TEXT NOT NULL, spelling TEXT NOT NULL,
        PRIMARY KEY (path, key, verb)
    ) WITHOUT ROWID;
    CREATE TABLE undone (path BLOB NOT NULL, key TEXT NOT NULL, PRIMARY KEY (path, key)) WITHOUT ROWID;
    CREATE TABLE roots (path BLOB PRIMARY KEY) WITHOUT ROWID;
    """,
    "CREATE TABLE dry_runs (path BLOB PRIMARY KEY) WITHOUT ROWID",
)
