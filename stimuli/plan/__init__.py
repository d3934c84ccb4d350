"""What a plan may say. `webexp check` and the report hold it to the same rules; only the report obeys it."""
