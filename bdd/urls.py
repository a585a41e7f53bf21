from django.urls import path

from bdd.views import conflicts, definitions, editor, features, flows, listing, scenarios

urlpatterns = [
    path("features/", listing.tests, name="features"),
    path("features/new/", editor.new, name="new-feature"),
    path("features/check/", editor.check, name="check-feature"),
    path("features/suggestions/", editor.suggestions, name="suggestions"),
    path("features/<int:pk>/", features.feature, name="feature"),
    path("features/<int:pk>/download/", features.download, name="download-feature"),
    path("features/<int:pk>/details/", features.change, name="change-feature"),
    path("features/<int:pk>/edit/", editor.edit, name="edit-feature"),
    path("features/<int:pk>/delete/", editor.delete, name="delete-feature"),
    path("scenarios/<int:pk>/", scenarios.scenario, name="scenario"),
    path("scenarios/<int:pk>/details/", scenarios.change, name="change-scenario"),
    path("scenarios/<int:pk>/conflicts/", conflicts.show, name="conflicts"),
    path("scenarios/<int:pk>/conflicts/resolve/", conflicts.resolve, name="resolve-conflicts"),
    path("scenarios/<int:pk>/drop-edits/", conflicts.drop_edits, name="drop-edits"),
    path("steps/<int:pk>/switch/", scenarios.switch, name="switch-step"),
    path("steps/<int:pk>/hover/", scenarios.hover, name="add-hover"),
    path("definitions/", definitions.definitions, name="definitions"),
    path("definitions/<slug:key>/", definitions.definition, name="definition"),
    path("flows/", flows.flows, name="flows"),
    path("flows/new/", flows.new, name="new-flow"),
    path("flows/check/", flows.check, name="check-flow"),
    path("flows/<int:pk>/", flows.flow, name="flow"),
    path("flows/<int:pk>/edit/", flows.edit, name="edit-flow"),
    path("flows/<int:pk>/rename/", flows.rename, name="rename-flow"),
    path("flows/<int:pk>/delete/", flows.delete, name="delete-flow"),
]
