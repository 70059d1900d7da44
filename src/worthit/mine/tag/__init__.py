"""The costly step of mining: what each word and sentence says, whatever the features and the catalogue."""
