"""Each review once, and each product once."""
