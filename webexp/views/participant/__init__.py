"""The pages and routes that a participant uses."""
