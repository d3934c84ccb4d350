"""What the dashboard shows of a running study. Nothing here writes."""
