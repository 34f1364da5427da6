"""From a command to a row of the journal, and from the rows to the state."""
