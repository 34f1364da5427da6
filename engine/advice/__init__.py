"""Advice for masters, from simulated games and the pairs' notebooks. It changes nothing."""
