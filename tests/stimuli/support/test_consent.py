import pytest

from stimuli.support.consent import says_refused

REFUSALS = "no_consent; Did not consent; refused data use; opted out; Withdrew!; 17 years old; aged 16; 15yo"
OTHERS = "bot; failed check; age; withdrawn; returned; erased; answer:age_guess; too fast; wrong page; "


@pytest.mark.parametrize(("reasons", "refused"), [(REFUSALS, True), (OTHERS, False)])
def test_a_reason_is_read_as_a_refusal_or_not(reasons, refused):
    assert [reason for reason in reasons.split("; ") if says_refused(reason) != refused] == []
