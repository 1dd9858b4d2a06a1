"""How far the forge decides a game with warbands, and how far its games differ."""
