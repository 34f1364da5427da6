"""What only masters may know."""
