"""Set up: a page for each file of the study, and one that publishes them."""
