"""How far each review can be trusted."""
