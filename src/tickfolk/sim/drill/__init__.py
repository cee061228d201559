"""Drills: kinds whose actions are counted runs of stages, with delays, locks and endings, as a soldier's are."""
