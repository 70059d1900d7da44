"""What is said about products, and its wording, as plain data."""
