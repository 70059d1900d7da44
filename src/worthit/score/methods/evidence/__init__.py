"""The default method. Its files follow docs/methods.md: votes, prior, comparisons, features. `method` joins them."""
