"""Reviews as sentences and words."""
