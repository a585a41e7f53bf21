"""`pacts mcp`: the loop of run, read, fix and retest, for coding agents."""
