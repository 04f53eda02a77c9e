"""The algorithms: a folder for each method, found through `registry`."""
