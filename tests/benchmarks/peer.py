"""What one would assemble instead: sqlite-utils to store the stars, implicit's ALS to rank.

peer.py load DATABASE FILE...
peer.py rank DATABASE LOGINS_FILE
"""

import csv
import sys
from pathlib import Path

from sqlite_utils import Database


def load(db, *paths):
    for path in map(Path, paths):
        with path.open(newline="") as file:
            rows = csv.DictReader(file)
            key = [column for column in ("user", "repo") if column in rows.fieldnames]
            db[path.stem].insert_all(rows, pk=key, batch_size=10_000)


def rank(db, logins_file):
    from implicit.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix
    from threadpoolctl import threadpool_limits

    row_of, column_of, rows, columns = {}, {}, [], []
    for login, repo in db.execute("select user, repo from stars"):
        rows.append(row_of.setdefault(login, len(row_of)))
        columns.append(column_of.setdefault(repo, len(column_of)))
    starred = csr_matrix(([1.0] * len(rows), (rows, columns)), dtype="float32")
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(factors=16, regularization=30, alpha=3, iterations=10)
        model.fit(starred, show_progress=False)
    readers, names = (
        [row_of[login] for login in Path(logins_file).read_text().split()],
        list(column_of),
    )
    for picks in model.recommend(readers, starred[readers])[0]:
        print([names[pick] for pick in picks])


if __name__ == "__main__":
    _, job, database, *files = sys.argv
    {"load": load, "rank": rank}[job](Database(database), *files)
