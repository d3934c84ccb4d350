import io
import re
import zipfile

from sqlalchemy import update

from tests.support.participant import Participant
from webexp.storage.schema import participants


def test_every_admin_route_is_closed_without_the_password(lab):
    client = lab.client()
    Participant(client, "a1").answer()
    for path in ("", "/", "/bonuses.txt", "/export.zip"):
        assert client.get(f"/admin{path}").headers["Location"] == "/admin/login"
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get("/admin/login").text)[1]
    for path in ("door", "preview", "person"):
        response = client.post(f"/admin/{path}", data={"csrf_token": token, "closed": "yes", "id": "a1"})
        assert response.headers["Location"] == "/admin/login"


def test_forms_need_their_csrf_token(lab):
    client = lab.client()
    assert client.post("/admin/login", data={"password": lab.password}).status_code == 400
    lab.log_in(client)
    assert client.post("/admin/door", data={"closed": "yes"}).status_code == 400
    assert client.get("/?participant=a1").status_code == 200


def test_logins_are_throttled_and_a_reset_logs_everyone_out(any_lab):
    insider, client = any_lab.client(), any_lab.client()
    any_lab.log_in(insider)
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get("/admin/login").text)[1]
    guesses = ["wrong"] * 5 + [any_lab.password]
    statuses = [
        client.post("/admin/login", data={"csrf_token": token, "password": guess}).status_code
        for guess in guesses
    ]
    assert statuses == [403] * 5 + [429]
    any_lab.password = any_lab.run("password").stdout.split()[-1]
    assert insider.get("/admin").status_code == 303
    any_lab.log_in(client)("/admin/logout")
    assert client.get("/admin").status_code == 303


def test_the_dashboard_counts_time_and_money(any_lab):
    any_lab.set(trials=10, recruiter="prolific", completion_code="C0DE")
    client = any_lab.client()
    for name, seconds in {"a1": 300, "b2": 540, "c3": 660, "d4": 3000}.items():
        Participant(client, name, "PROLIFIC_PID").finish()
        with any_lab.database().transaction() as connection:
            started = {"started_at": participants.c.ended_at - seconds}
            connection.execute(update(participants).filter_by(recruiter_id=name).values(started))
    Participant(client, "e5", "PROLIFIC_PID").answer(3)
    any_lab.log_in(client)
    text = " ".join(re.sub("<.*?>", " ", client.get("/admin").text).split())
    for fact in (
        "4 of 165",
        "10.0 min",
        "$7.20 an hour, or $7.80",
        "Below Prolific",
        "$0.43 in bonuses owed to 5",
        "Active now: 1",
        "question 4",
    ):
        assert fact in text


def test_downloads_match_the_commands(lab):
    client = lab.client()
    Participant(client, "a1").answer(3)
    post = lab.log_in(client)
    assert client.get("/admin/bonuses.txt").content == b"a1,0.03\n"
    archive = zipfile.ZipFile(io.BytesIO(client.get("/admin/export.zip?public=1").content))
    assert (
        archive.read("participants.csv") == (lab.export("--public").folder / "participants.csv").read_bytes()
    )
    assert "Nobody with the ID &#39;&lt;b&gt;" in post("/admin/person", id="<b>").text


def test_pages_send_a_strict_policy_and_no_referrer(lab):
    client = lab.client()
    for path in ("/?participant=a1", Participant(client, "b2").page, "/nowhere", "/admin/login"):
        headers = client.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and not re.search(r"unsafe|\*|http", policy)
        assert ("frame-ancestors 'none'" in policy) == ("Set-Cookie" in headers) == path.startswith("/admin")
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
