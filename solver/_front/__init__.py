"""What the command and the server both do for a person, on top of the public API."""
