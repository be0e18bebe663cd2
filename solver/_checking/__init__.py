"""Brute force and random cases, by which engines and backends are judged."""
