"""The routes, by what they are about. Their paths and keys are public, and only ever added to."""
