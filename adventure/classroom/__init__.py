"""Setting a class its puzzles, and grading what comes back."""
