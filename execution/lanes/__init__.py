"""Lanes: named selections with objectives and schedules."""
