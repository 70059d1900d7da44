"""Mining: reviews are tagged, batch by batch, and the tags are resolved against the features and the catalogue."""
