"""Parses and edits Python source for the Go package around it. It needs only the standard library."""
