"""What differs between recruiters: how people arrive, and how they get back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from unicodedata import normalize
from urllib.parse import quote

from webexp.study.settings import Recruitment

# No separator, double quote or leading sign: an ID goes into the bonus list as it is.
_ID = re.compile(r"\w[\w .'@+:-]{0,127}")
_PUNCTUATION = " \t\r\n\xa0\u200b.,;:!?)>'\"’”/"
_PLACEHOLDERS = {"id", "null", "none", "undefined", "prolific_pid", "survey_code", "participantid"}
_PROLIFIC_ID = r"(?<![0-9a-f])[0-9a-f]{24}(?![0-9a-f])"
_PROLIFIC_EXIT = "https://app.prolific.com/submissions/complete?cc="


@dataclass(frozen=True)
class Recruiter:
    name: str
    id_parameter: str
    study_query: str
    code: str
    exit_url: str
    declined_url: str = ""
    needs_code: bool = False
    minimum_hourly_cents: dict[str, int] = field(default_factory=dict)
    # Prolific has IDs of one shape, and an export of its own to compare with ours.
    is_prolific: bool = False

    @property
    def kind(self) -> str:
        """Ends the keys of the phrases that name it."""
        return "prolific" if self.is_prolific else "site"

    def read_id(self, query: Mapping[str, str]) -> str | None:
        """None if the ID is absent, or is a placeholder that several people could share."""
        value = query.get(self.id_parameter, "").strip()
        value = value.strip(_PUNCTUATION) if _ID.match(value) else value
        value = self.payable_id(value) or value
        placeholder = value.casefold() in _PLACEHOLDERS | {self.id_parameter.casefold()}
        return value if _ID.fullmatch(value) and not placeholder else None

    def payable_id(self, recruiter_id: str) -> str | None:
        """The ID as the recruiter's bonus box wants it. None if it cannot be one of theirs."""
        if not self.is_prolific:
            return recruiter_id
        key = id_key(recruiter_id)
        return key if re.fullmatch(_PROLIFIC_ID, key) else None

    def way_back(self, recruiter_id: str | None) -> str:
        if "{id}" in self.exit_url and not recruiter_id:
            return ""
        return self.exit_url.replace("{id}", quote(recruiter_id or "", safe=""))


def recruiter_for(settings: Recruitment) -> Recruiter:
    if settings.recruiter == "prolific":
        return Recruiter(
            name="Prolific",
            id_parameter="PROLIFIC_PID",
            study_query="?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
            code=settings.completion_code,
            exit_url=_PROLIFIC_EXIT + quote(settings.completion_code, safe=""),
            declined_url=settings.declined_code and _PROLIFIC_EXIT + quote(settings.declined_code, safe=""),
            needs_code=True,
            minimum_hourly_cents={"GBP": 600, "USD": 800},
            is_prolific=True,
        )
    return Recruiter(
        name="your recruiter",
        id_parameter=settings.id_parameter,
        study_query=_study_query(settings),
        code=settings.completion_code,
        exit_url=settings.exit_url,
    )


def _study_query(settings: Recruitment) -> str:
    if settings.id_parameter in ("", "participantId"):  # CloudResearch Connect adds the latter by itself
        return ""
    is_sona = "webstudy_credit" in settings.exit_url
    return f"?{quote(settings.id_parameter)}={'%SURVEY_CODE%' if is_sona else 'ID'}"


def id_key(recruiter_id: str) -> str:
    """The same for every way in which one ID gets typed, or pasted from a message."""
    key = normalize("NFKC", recruiter_id).strip(_PUNCTUATION).casefold()
    return re.sub(r"@email\.prolific\.(com|co|ac)$", "", key)


def without_ids(text: str, recruiter_id: str | None) -> str:
    """People sometimes sign their answer with their ID."""
    # A shorter ID cannot be told from an ordinary word or number.
    if recruiter_id and len(recruiter_id) >= 4 and recruiter_id.lower() in text.lower():
        own = re.escape(recruiter_id)
        text = re.sub(own if len(recruiter_id) >= 8 else rf"\b{own}\b", "[ID]", text, flags=re.IGNORECASE)
    return re.sub(_PROLIFIC_ID, "[ID]", text, flags=re.IGNORECASE)
