"""What PACTS does when its processes are killed, it is flooded, or its disk fills."""
