"""Measuring predictions, voters and ensembles against labelled pages."""
