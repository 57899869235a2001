"""Speed, load and strength, measured by hand. The tests do not run these."""
