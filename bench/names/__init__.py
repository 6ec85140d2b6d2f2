"""How many planted faults the check of names catches, and how many false alarms it raises."""
