"""Making models and ensembles. Nothing imports this to find names."""
