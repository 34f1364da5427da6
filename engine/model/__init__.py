"""The game's state and what follows from it. Nothing here changes anything."""
