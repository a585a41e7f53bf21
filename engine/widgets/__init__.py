"""Controls that are not the plain HTML element which an action expects."""
