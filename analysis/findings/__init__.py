"""What this study measures, which tests it runs, and what they show. Numbers and verdicts, no words."""
