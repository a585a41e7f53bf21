"""What each section of the file holds: its tables, their columns, and the summaries worked out from them."""
