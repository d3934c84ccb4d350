import time

from webexp.jobs.shelf import WORK, Shelf


def test_a_job_whose_server_died_has_failed_and_its_work_is_gone(tmp_path):
    shelf = Shelf(tmp_path / "shelf", erasures=0)
    with shelf.turn():
        work = shelf.add("report").place / WORK
        work.mkdir()
        assert shelf.jobs()["report"].state == "running" and work.exists()
    assert shelf.jobs()["report"].state == "failed" and not work.exists()
    with shelf.turn():  # the next job runs
        assert shelf.jobs()["report"].state == "failed"


def test_files_go_after_an_erasure_on_any_host_or_after_a_day(tmp_path, monkeypatch):
    before, after, now = Shelf(tmp_path, erasures=0), Shelf(tmp_path, erasures=1), time.time
    before.keep("review", ["a1"])
    assert (before.kept("review"), after.kept("review"), before.kept("review")) == (["a1"], None, None)
    after.keep("review", ["b2"])
    monkeypatch.setattr(time, "time", lambda: now() + 25 * 3600)
    assert after.jobs() == {} and list(tmp_path.glob("review*")) == []
