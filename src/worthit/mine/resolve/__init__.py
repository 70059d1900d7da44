"""The cheap step of mining: tags meet the features and the catalogue."""
