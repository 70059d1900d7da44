"""Results as people and programs take them: the terminal, files and the web page."""
