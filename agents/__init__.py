"""The task registry over django-q2."""
