"""What every request goes through in Flask: sign-in, audiences, limits and replies."""
