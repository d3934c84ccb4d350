import pytest

from tests.support.participant import Participant


@pytest.mark.parametrize(
    "content",
    [
        "007,0.10\r\nb2,0.02\r\n".encode("utf-16"),  # PowerShell's `>`
        "\ufeff007;0,1\n\n;\nb2;0,02",
        "007,0.10\nB2.,0.02",
        'Paid on 3 May\nid,amount\n"b2" , "$0.02"\n007\t.10\n',
    ],
)
def test_a_list_saved_another_way_is_the_same_list(lab, content):
    client = lab.client()
    Participant(client, "007").answer(10), Participant(client, "b2").answer(2)
    lab.run("bonuses")
    lab.mark_paid(content)
    assert not lab.bonuses()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a1,0.02\nnobody,0.01", "line 2: nobody in this study"),
        ("a1,0.02\na1,0.02", "line 2: a1 is listed twice"),
        ("a1,2", "more than the 0.02 owed"),
        ("a1,0.015", "line 1: expected"),
        ("a1,\nb2,0.01", "line 1: expected"),
        ("a1 0.02", "line 1: expected"),
        ("", "no `id,amount` lines"),
    ],
)
def test_a_bad_list_records_nothing(lab, content, cause):
    Participant(lab.client(), "a1").answer(2)
    assert cause in lab.mark_paid(content, fails=True).stderr
    assert lab.bonuses() == {"a1": "0.02"}
