"""The daily check that what is stored is whole."""
