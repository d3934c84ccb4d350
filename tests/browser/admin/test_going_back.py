from tests.support.browser import Visitor


def test_back_to_a_refused_form_shows_its_page(lab, open_page):
    address, page = lab.serve_in_thread(), open_page()
    experimenter = Visitor(page)
    page.goto(f"{address}/admin/data")
    page.get_by_label("Password").fill(lab.password)
    experimenter.press("Log in")
    page.get_by_label("Password").fill("wrong")
    experimenter.press("Make a backup")
    experimenter.sees("That is not the password")
    page.wait_for_load_state()
    page.get_by_role("link", name="Pay", exact=True).click()
    experimenter.sees("moves all money")
    page.go_back()
    experimenter.sees("Rehearse and register")
