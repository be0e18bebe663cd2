"""Learning leave values and chances of winning by self-play."""
