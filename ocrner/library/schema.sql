-- What was read. It is costly to make again, and is never deleted.

CREATE TABLE IF NOT EXISTS readings (
    digest TEXT NOT NULL,       -- SHA-256 of the file
    position INTEGER NOT NULL,  -- of the page in the file, from 0
    settings TEXT NOT NULL,     -- of the OCR; empty for text files
    text TEXT NOT NULL,
    words TEXT NOT NULL,        -- JSON: [start, end, box, line, block, confidence, second reading]
    PRIMARY KEY (digest, position, settings)
);

-- What the library holds: the files given in all runs so far, and the names of their books.

CREATE TABLE IF NOT EXISTS sources (
    path TEXT PRIMARY KEY,
    digest TEXT NOT NULL,
    page_count INTEGER NOT NULL,
    settings TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS books (
    name TEXT PRIMARY KEY,
    home TEXT NOT NULL UNIQUE   -- the file of many pages, or the folder of single pages
);

-- What is derived from those. It is always safe to rebuild, and every run does so.

CREATE TABLE IF NOT EXISTS pages (
    id TEXT PRIMARY KEY,
    book TEXT NOT NULL,
    number INTEGER NOT NULL,    -- in the book, from 1
    file TEXT NOT NULL,
    digest TEXT NOT NULL,
    position INTEGER NOT NULL,
    settings TEXT NOT NULL,
    FOREIGN KEY (digest, position, settings) REFERENCES readings
);

CREATE TABLE IF NOT EXISTS people (
    id TEXT PRIMARY KEY,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    heading TEXT NOT NULL,
    facts TEXT NOT NULL         -- JSON: sex, years, kin and whatever else the linker found
);

CREATE TABLE IF NOT EXISTS mentions (
    page TEXT NOT NULL REFERENCES pages,
    start INTEGER NOT NULL,     -- character offsets in the reading's text, the end exclusive
    end INTEGER NOT NULL,
    type TEXT NOT NULL,
    name TEXT NOT NULL,
    confidence REAL NOT NULL,
    voters TEXT NOT NULL,       -- JSON
    boxes TEXT NOT NULL,        -- JSON: [left, top, right, bottom] a line, in fractions of the page
    doubtful INTEGER NOT NULL,  -- 1 for a candidate with too few votes, which has no person
    person TEXT REFERENCES people
);

CREATE INDEX IF NOT EXISTS mentions_by_page ON mentions (page, start);
CREATE INDEX IF NOT EXISTS mentions_by_person ON mentions (person);
