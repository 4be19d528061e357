"""Tools for authors and teachers."""
