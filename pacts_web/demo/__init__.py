"""A sample shop and recordings of it, to watch tests heal without bringing a site of your own."""
