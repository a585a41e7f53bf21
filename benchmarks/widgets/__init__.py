"""Pages made of the vendors' real components, and the steps that PACTS must carry out on them."""
