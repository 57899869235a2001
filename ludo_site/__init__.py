"""The wiring of the site, and the work that spans its apps."""
