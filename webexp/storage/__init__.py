"""Where everything that changes at run time lives: SQLite or PostgreSQL."""
