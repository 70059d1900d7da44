"""The stage of the build that makes the layer for senses, which tells the features of a category apart."""
