"""What stands around the pages: the health check and who may come in."""
