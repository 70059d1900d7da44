"""What the models learn from: public sets, our own labels and plain review text."""
