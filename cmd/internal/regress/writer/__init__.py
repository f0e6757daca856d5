"""Writes a repro as a pytest function. It runs nothing of the user's."""
