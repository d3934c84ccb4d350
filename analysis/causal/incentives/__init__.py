"""The incentives of a single decision (Carey, Langlois, Everitt and Legg, 2020)."""
