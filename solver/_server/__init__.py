"""The HTTP API and the board in the browser, on top of the public API."""
