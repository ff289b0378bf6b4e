"""What a database holds, by name."""

from storage.snapshots import load_snapshot


def interactions(db):
    query = """select login, name, kind, at, count from interactions
        join people on people.id = person join repos on repos.id = repo order by 1, 2, 3"""
    return db.execute(query).fetchall()


def follows(db):
    snapshot = load_snapshot(db)
    return sorted((snapshot.people[one], snapshot.people[other]) for one, other in snapshot.follows)


def repos(db):
    catalog = load_snapshot(db).catalog
    return {name: catalog.repo(row) for row, name in enumerate(catalog.names)}


def dump(db):
    return "\n".join(db.conn.iterdump())
