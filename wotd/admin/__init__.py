"""Django admin: the desk of editors and staff."""
