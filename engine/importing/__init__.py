"""A master's files as commands: plans, tables and scripts."""
