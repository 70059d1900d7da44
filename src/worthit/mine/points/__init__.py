"""From remarks to points: the specific complaints and praise that several reviews share, however they word them."""
