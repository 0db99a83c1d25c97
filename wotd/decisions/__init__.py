"""Editors' decisions. Each is stored outside the runs, logged, undoable, and queues the days that it touches."""
