"""What the commands share: their base class, and the words that they print."""
