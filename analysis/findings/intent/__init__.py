"""The analysis of reported intent, for studies that ask people which word they feel like choosing."""
