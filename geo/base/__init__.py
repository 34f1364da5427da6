"""What every layer needs: gettext, names, and the error for bad input."""
