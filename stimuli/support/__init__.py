"""What both packages need, and is not about words: text files, TOML, output and the command line."""
