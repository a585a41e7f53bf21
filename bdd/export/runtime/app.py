"""An export replaces this with a class that has the project's page objects."""

from bdd.export.runtime.tabs import Tab


class App(Tab):
    pass
