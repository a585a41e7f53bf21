"""Works out what a file leaves unsaid, because a person edited it or it has only the standard fields."""
