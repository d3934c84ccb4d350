"""The report: described once as blocks by the sections, and rendered as HTML and as Word."""
