"""The game's file: reading, writing, upgrading and copying it."""
