"""The files that an experimenter edits in a study folder."""

SETTINGS_FILE = "study.toml"
PLAN_FILE = "plan.toml"
# Only if the study changes what the pages say.
PHRASES_FILE = "phrases.toml"
# Unless the settings name another.
WORDS_FILE = "triplets.csv"
CONSENT_FILE = "consent.md"
TEXT_FILES = (CONSENT_FILE, "instructions.md", "debrief.md")
