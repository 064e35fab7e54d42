"""The regex voter's patterns, installed as `ocrner.patterns`."""
