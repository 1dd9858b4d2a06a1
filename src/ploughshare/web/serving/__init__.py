"""What every route needs: the server, its guards and its limits."""
