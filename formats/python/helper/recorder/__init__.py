"""Runs inside the instrumented script, and logs its values and the library calls that it makes."""
