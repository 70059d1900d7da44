"""Trains the table that gives a clause its meaning. `docs/findings.md` describes it."""
