"""Wins, proofs and dead ends, derived from the conditions and effects that play runs. It knows no mechanic."""
