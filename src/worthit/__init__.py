"""Reads customer reviews and says which product is worth buying, and why."""
