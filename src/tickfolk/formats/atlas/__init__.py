"""Packed sheets, with the file that lists their frames: JSON, Starling XML or a libGDX atlas."""
