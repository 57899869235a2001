"""The fault test: `bin/faults` in full, and test_short_form.py in CI."""
