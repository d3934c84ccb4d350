import re
import sqlite3
from contextlib import closing
from random import Random

from webexp.storage import remnants


def test_whoever_has_left_a_word_in_the_file_is_found(tmp_path):
    """Rows grow and arrive out of order, as a study's do, so that SQLite rearranges its pages."""
    chance, file = Random(1), tmp_path / "a.db"
    people = [f"p{chance.getrandbits(48):012x}" for _ in range(600)]
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "PRAGMA secure_delete=ON; CREATE TABLE runs (id TEXT PRIMARY KEY, text);"
            "CREATE TABLE trials (id, trial, text, PRIMARY KEY (id, trial)) WITHOUT ROWID"
        )
        for start in range(0, len(people), 30):
            for trial in range(50):
                for number, person in enumerate(people[start : start + 30], start):
                    word = f"<{number}>" + "x" * chance.randrange(30)
                    database.execute("INSERT INTO trials VALUES (?, ?, ?)", (person, trial, word))
                    database.execute(
                        "INSERT INTO runs VALUES (?1, ?2) ON CONFLICT DO UPDATE SET text = text || ?2",
                        (person, word),
                    )
        for person in people[::2]:
            database.execute("DELETE FROM trials WHERE id = ?", (person,))
            database.execute("UPDATE runs SET text = NULL WHERE id = ?", (person,))
        database.commit()
        left = {people[int(number)] for number in re.findall(rb"<(\d+)>", file.read_bytes())} & {*people[::2]}
        assert left and left <= remnants.mentioned(file)
        database.execute("VACUUM")
    assert not remnants.mentioned(file)
