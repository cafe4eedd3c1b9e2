"""What the stored turns say about a player: figures, and no prose."""
