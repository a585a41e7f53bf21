"""The index of skills: what is installed, what each project has turned on, and how a custom one is called."""
