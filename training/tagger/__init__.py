"""The teacher, and the small student that ships as the neural miner."""
