"""Options, errors and drawing that several commands use."""
