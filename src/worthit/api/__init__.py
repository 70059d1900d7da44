"""The public objects, and the pipeline, which alone knows every stage."""
