"""Files of any format, as tables of strings."""
