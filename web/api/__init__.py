"""The routes for programs, and their description."""
