"""Slow calculations that outlast a request: odds, best spots and forecasts."""
