"""Statistical learning theory that you can touch."""
