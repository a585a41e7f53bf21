"""Live pages. Workers only write rows; each web process watches them for its own sockets."""
