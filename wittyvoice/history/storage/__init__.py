"""The history file: its players, rounds and turns as rows."""
