"""Why a scenario failed, and which failures share a cause."""
