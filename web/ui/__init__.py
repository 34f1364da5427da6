"""What pages are built with: forms, template helpers and languages."""
