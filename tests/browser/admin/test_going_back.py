import pytest

from tests.support.experimenter import Experimenter


@pytest.mark.long
def test_back_to_a_refused_form_shows_its_page(lab, open_page):
    address, page = lab.serve_in_thread(), open_page()
    experimenter = Experimenter(page)
    page.goto(f"{address}/admin/data")
    page.get_by_label("Password").fill(lab.password)
    experimenter.press("Log in")
    page.get_by_label("Password").fill("wrong")
    experimenter.press("Make a backup")
    experimenter.sees("That is not the password")
    experimenter.go("Pay")
    experimenter.sees("moves all money")
    page.go_back()
    experimenter.sees("Rehearse and register")
