"""The sheet on which people code the texts."""
