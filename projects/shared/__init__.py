"""What the processes of an installation share beside its rows, on one machine or on several."""
