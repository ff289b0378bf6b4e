"""The schema. A released migration never changes; a new one goes at the end.

People and repositories are keyed by GitHub's numeric id. Imported ones, which come without, get a
negative id until GitHub names them. A day is `date.toordinal()`; a moment is Unix time.
A column named `..._at` or `..._on` must never lie in the future: see `wrong_clock.py`.
"""

from storage import Database

_TABLES = """
    create table people (
        id integer primary key,
        login text not null collate nocase unique,
        reader integer not null default 0,      -- gets digests, so never expires
        private integer not null default 0,     -- hides their stars: evidence for no one else
        unseen_stars integer,                   -- GitHub's count less ours; null until all read
        star_cursor text,                       -- where an unfinished list goes on
        cursor_star integer,                    -- moment of the star at that cursor
        read_at integer,                        -- moment of the last look at their stars
        expanded_at integer                     -- moment when their follows were read
    );
    create table repos (
        id integer primary key,
        name text not null collate nocase unique,
        description text not null default '',
        language text not null default '',
        topics text not null default '',        -- lower case, separated by spaces
        license text not null default '',
        parent text not null default '',
        stars integer,
        forks integer,
        created integer,                        -- day
        pushed integer,                         -- day
        starter_issues integer,
        archived integer not null default 0,
        fork integer not null default 0,
        imported integer not null default 0,    -- came from a file, so never expires
        detailed_at integer,                    -- moment when all of its facts were read
        expanded_at integer                     -- moment when its contributors were read
    );
    create table interactions (
        person integer not null,
        repo integer not null,
        kind integer not null,                  -- recommender.model.Kind
        at integer,                             -- moment
        count integer not null default 1,
        imported integer not null default 0,    -- came from a file, so never expires
        primary key (person, repo, kind)
    ) without rowid;
    create table follows (
        person integer not null,
        followed integer not null,
        primary key (person, followed)
    ) without rowid;
    create table neighbours (                   -- whose stars are read for whom
        reader integer not null,
        person integer not null,
        closeness real not null,                -- how promising they looked, before reading
        depth integer,                          -- stars worth keeping; null until judged
        primary key (reader, person)
    ) without rowid;

    create table digests (
        id integer primary key,
        login text not null collate nocase,
        key text not null,                      -- the period, as in 2027-W01 or 2027-W01.2
        day integer not null,
        content text,                           -- JSON; null when rebuilt from GitHub
        unique (login, key)
    );
    create table suggestions (
        digest integer not null,
        repo integer,
        name text not null collate nocase,
        issue integer not null default 0,       -- 0 for the repository itself
        primary key (digest, name, issue)
    );
    create table deliveries (
        digest integer not null,
        channel text not null,
        location text not null default '',
        primary key (digest, channel)
    );
    create table feedback (
        id integer primary key,
        login text not null collate nocase,
        source text not null,                   -- terminal, web, or a post on GitHub
        action text not null,
        target text not null collate nocase,
        repo integer,                           -- the target's id, to follow renames
        day integer not null,
        undone integer not null default 0,
        unique (login, source, action, target)
    );
    create table runs (
        id integer primary key,
        login text not null collate nocase,
        at integer not null,                    -- moment
        outcome text not null,
        message text not null,
        requests integer not null,
        quota integer
    );
    create table memos (                        -- small facts carried from run to run
        login text not null collate nocase,     -- '' when it concerns no one person
        key text not null,
        value text not null,                    -- JSON
        primary key (login, key)
    );
"""

_DEPENDENCIES = """
    create table dependents (                   -- the source of a reader's dependency rows
        person integer not null,
        dependent integer not null,             -- a repository of theirs
        repo integer not null,                  -- one that it uses
        primary key (person, dependent, repo)
    ) without rowid;
    -- manifests_read is a day.
    alter table repos add column manifests_read integer;
"""

_CURATED_LISTS = """
    create table curated_lists (
        name text primary key collate nocase,
        stars integer not null,
        read_on integer not null,               -- day
        sections text not null                  -- JSON: heading, parent heading, repositories
    );
"""

MIGRATIONS = _TABLES, _DEPENDENCIES, _CURATED_LISTS  # a database's version is how many it has had


def upgrade(db: Database) -> None:
    """Applies each migration that the database lacks. Call it inside `writing(db)`."""
    (version,) = db.execute("pragma user_version").fetchone()
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        for statement in script.split(";\n"):  # `executescript` would commit first
            db.execute(statement)
        db.execute(f"pragma user_version = {number}")
    db.execute("drop table if exists _sqlite_migrations")  # where releases before 0.3 listed them
