"""The pack for an ethics board, printed from the real pages and settings."""
