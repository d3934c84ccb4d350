"""The words that several sections share. They describe findings, and decide nothing."""
