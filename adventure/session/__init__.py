"""A game as people and programs meet it: lines in, answers out, saves and recordings."""
