"""Live browsers: opening one, carrying its pictures and commands, and saving what was done in it."""
