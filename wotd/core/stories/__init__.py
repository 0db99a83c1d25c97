"""Stories, the tree over them, and what to call its nodes."""
