"""From a pasted question to a problem file. Nothing here is written for one method."""
