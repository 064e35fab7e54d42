"""Plain word lists, installed as `ocrner.dictionaries`."""
