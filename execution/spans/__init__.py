"""A run as one trace. It is drawn from the stored rows once the run has ended, so it costs the steps nothing."""
