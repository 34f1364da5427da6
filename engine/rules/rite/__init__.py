"""The Rite (clauses 5.1 to 5.7): admission, the duel at cards, and the Wand."""
