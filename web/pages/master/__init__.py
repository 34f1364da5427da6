"""The masters' pages."""
