"""Boards, positions and rules as people type, paste and save them."""
