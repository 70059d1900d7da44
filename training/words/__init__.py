"""The lexicon miner's word lists, and the word table that features are found with."""
