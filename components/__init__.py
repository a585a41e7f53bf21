"""Page objects, their elements and the selectors that find them."""
