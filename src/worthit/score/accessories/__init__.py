"""Telling parts and accessories from the products of the category, by their names and by what their reviews discuss.

The category is learned from the reviews: its noun ("tablet") and its usual topics ("screen", "battery"). `words` reads
the reviews, `names` reads the names, and `rules` decides.
"""
