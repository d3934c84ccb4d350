"""Statistical tests. Each returns a `Result`, or raises `NotComputable` with the reason."""
