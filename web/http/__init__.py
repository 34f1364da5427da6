"""What every request passes: sign-in, audiences, limits, replies and the server."""
