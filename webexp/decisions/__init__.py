"""What is decided about people and the study: pay, exclusion, erasure, and who may come in."""
