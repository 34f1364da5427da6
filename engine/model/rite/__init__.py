"""The Rite: its cards, hidden rules, rounds, and its part of the state."""
