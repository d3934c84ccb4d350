"""Long work, done by the commands in processes of their own, so that no answer waits for it."""
