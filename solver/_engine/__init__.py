"""Finding plays and rating them by equity. `player` is the way in."""
