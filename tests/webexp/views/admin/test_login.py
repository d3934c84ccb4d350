import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.support.dashboard import logged_in, visit
from tests.support.participant import Participant
from webexp.app import create_app
from webexp.views.admin import guessing

PHRASE = "walnut harbour seven lamps"


def routes(lab):
    for rule in create_app(lab.folder, lab.database()).url_map.iter_rules():
        if rule.rule.startswith("/admin") and not rule.endpoint.startswith("admin.login"):
            path = re.sub("<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
            yield from ((method, path) for method in rule.methods & {"GET", "POST"})


def test_every_route_needs_the_login_and_every_form_its_token(lab):
    client = lab.client()
    token = visit(client).tree.forms[0].fields["csrf_token"]
    assert len(list(routes(lab))) > 30
    for method, path in routes(lab):
        response = client.request(method, path, data={"csrf_token": token})
        assert response.headers["Location"] == "/admin/login", path
    assert client.post("/admin/login", data={"password": lab.password}).status_code == 400
    logged_in(lab, client)
    for path in (path for method, path in routes(lab) if method == "POST"):
        for wrong in ("", "é.ü.ß"):
            assert client.post(path, data={"csrf_token": wrong, "closed": "yes"}).status_code == 400, path
    assert client.get("/?participant=a1").status_code == 200


def test_a_copy_of_the_cookie_is_dead_after_logging_out(any_lab):
    client, thief, colleague = any_lab.client(), any_lab.client(), any_lab.client()
    post = any_lab.log_in(client)
    any_lab.log_in(colleague)
    thief.cookies.update(client.cookies)
    assert thief.get("/admin").status_code == 200
    post("/admin/logout")
    assert [one.get("/admin").status_code for one in (client, thief, colleague)] == [303, 303, 200]


@pytest.mark.parametrize("step_s", [0, -86_400])
def test_wrong_guesses_lock_nobody_out_whatever_the_clock_does(lab, monkeypatch, step_s):
    stranger, client, now = visit(lab.client()), lab.client(), time.time
    assert [stranger.press("Log in", password="wrong").status for _ in range(6)] == [403] * 6
    monkeypatch.setattr(time, "time", lambda: now() + step_s)
    assert "Active now" in logged_in(lab, client)


def test_a_flood_of_guesses_holds_few_threads_and_not_the_experimenter(lab, monkeypatch):
    client, release = lab.client(), threading.Event()
    login = logged_in(lab, client).press("Log out")
    check = guessing.check_password_hash
    monkeypatch.setattr(
        guessing,
        "check_password_hash",
        lambda hash, guess: check(hash, guess) if guess != "x" else not release.wait(60),
    )
    stranger = visit(type(client)(transport=client._transport, base_url=client.base_url))
    with ThreadPoolExecutor(5) as pool:
        guesses = [pool.submit(stranger.press, "Log in", password="x") for _ in range(5)]
        try:
            assert next(as_completed(guesses, 30)).result().status == 429
            assert "Active now" in login.press("Log in", password=lab.password)
            Participant(client, "a1").answer()
        finally:
            release.set()
    assert sorted(guess.result().status for guess in guesses) == [403] * 4 + [429]


def test_an_ended_session_says_what_was_not_done_and_leads_back(lab, monkeypatch):
    page, now = logged_in(lab, address="/admin/setup"), time.time
    monkeypatch.setattr(time, "time", lambda: now() + 12 * 3600 + 1)
    login = page.press("Close the study")
    assert "that was not done" in login
    page = login.press("Log in", password=lab.password)
    assert page.address == "/admin/setup" and "The study is open" in page


def test_a_form_leads_only_to_the_dashboard(lab):
    post = lab.log_in(lab.client())
    for origin in ("//example.org/admin", "https://example.org/admin", "/admin\n", "/administer"):
        assert post("/admin/door", closed="yes", origin=origin).headers["Location"] == "/admin/"


def test_a_new_password_logs_everyone_out(lab):
    page = logged_in(lab)
    lab.password = lab.run("password").stdout.split()[-1]
    assert page.open("/admin").address == "/admin/login"
    assert "Active now" in logged_in(lab)


def test_the_one_time_address_sets_the_password_once(any_lab):
    older, address = (
        any_lab.run("password", "--link", "http://study.test/").stdout.strip() for _ in range(2)
    )
    insider, client = logged_in(any_lab), any_lab.client()
    assert "used already" in visit(client, older)
    form = visit(client, address)
    assert "at least 15" in form.press("Set the password", password="short", again="short").error_at(
        "password"
    )
    assert "differ" in form.press("Set the password", password=PHRASE, again=PHRASE + "s").error_at("again")
    assert form.press("Set the password", password=PHRASE, again=PHRASE).address == "/admin/setup"
    assert "used already" in form.press("Set the password", password=PHRASE * 2, again=PHRASE * 2)
    assert insider.open("/admin").press("Log in", password=any_lab.password).status == 403
    assert insider.open("/admin").press("Log in", password=PHRASE).status == 200
    assert "https://" in any_lab.run("password", "--link", "study.test", fails=True).output


def test_pages_send_a_strict_policy_and_no_referrer(lab):
    client = lab.client()
    for path in ("/?participant=a1", Participant(client, "b2").page, "/nowhere", "/admin/login"):
        headers = client.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and not re.search(r"unsafe|\*|http", policy)
        assert ("frame-ancestors 'none'" in policy) == ("Set-Cookie" in headers) == path.startswith("/admin")
        assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
