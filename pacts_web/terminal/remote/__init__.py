"""`pacts run --server`: the run takes place on a PACTS server, and this process only talks to its API."""
