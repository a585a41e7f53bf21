"""Spans, through OpenTelemetry. It is slow to import, so only `recording` does so at its top."""
