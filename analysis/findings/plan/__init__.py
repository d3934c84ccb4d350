"""The analysis plan: what plan.toml says, what it decides, and where the study departed from it."""
