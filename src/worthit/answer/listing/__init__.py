"""What is said of all the products at once: their names, places, features and rivals."""
