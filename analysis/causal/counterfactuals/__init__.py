"""Intent-specific reward tables: exact from a model, or estimated from trial records."""
