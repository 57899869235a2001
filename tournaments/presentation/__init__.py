"""A tournament as one viewer may see it. Pages and the API get this, never a model."""
