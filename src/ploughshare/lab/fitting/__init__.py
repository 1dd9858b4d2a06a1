"""Fitting the value that the review and counsel stop their playouts at, and checking it."""
