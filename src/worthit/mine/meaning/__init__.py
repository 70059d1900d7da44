"""What a clause means, as a vector. Findings and needs both rest on it, and it is worked out only when asked for."""
