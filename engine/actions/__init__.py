"""What all actions share: their base classes, their fields, the gate and their sentences."""
