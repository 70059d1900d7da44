"""What is said about products, and its wording, as plain data.

An answer is a function of a `Ranked`. It decides what holds, rounds it and words it, so that `show/` has only to draw.
"""
