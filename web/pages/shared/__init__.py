"""Pages that several kinds of viewer open."""
