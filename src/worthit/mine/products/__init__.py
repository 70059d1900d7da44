"""Which product a name in a review stands for."""
