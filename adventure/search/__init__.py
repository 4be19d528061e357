"""Searching the real engine for wins and dead ends, and the reasoning that keeps the search small."""
