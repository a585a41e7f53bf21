from django.urls import path

from execution import views
from execution.causes import views as causes
from execution.fixes import views as fixes
from execution.lanes import views as lanes
from execution.live import views as live
from execution.pointing import views as pointing
from execution.reports import views as reports
from execution.viewer import views as viewer

urlpatterns = [
    path("runs/", views.runs, name="runs"),
    path("runs/start/", views.start, name="start-run"),
    path("runs/<int:pk>/", views.run, name="run"),
    path("runs/<int:pk>/report/<slug:name>/", reports.download, name="download-report"),
    path("runs/<int:pk>/cancel/", views.cancel, name="cancel-run"),
    path("runs/<int:pk>/again/", views.again, name="run-again"),
    path("runs/<int:pk>/repeat/", views.repeat, name="repeat-run"),
    path("runs/<int:pk>/answer/", views.answer, name="answer-question"),
    path("runs/<int:pk>/decline/", views.decline, name="decline-question"),
    path("runs/<int:pk>/fix/", fixes.record, name="record-fix"),
    path("runs/<int:pk>/retest/", fixes.retest, name="retest-run"),
    path("attempts/<int:pk>/", viewer.attempt, name="attempt"),
    path("attempts/<int:pk>/video/", viewer.video, name="attempt-video"),
    path("attempts/<int:pk>/trace/", viewer.trace, name="attempt-trace"),
    path("lost-elements/<int:pk>/", pointing.candidates, name="candidates"),
    path("lost-elements/<int:pk>/point/", pointing.point, name="point"),
    path("record/", live.record, name="record"),
    path("scenarios/<int:pk>/debug/", live.debug, name="debug"),
    path("step-results/<int:pk>/open/", live.open_at_step, name="open-at-step"),
    path("settings/environments/<int:pk>/log-in/", live.log_in, name="log-in-by-hand"),
    path("browser/", live.browser, name="live-browser"),
    path("browser/save/", live.save, name="save-live-browser"),
    path("browser/discard/", live.discard, name="discard-live-browser"),
    path("failures/", causes.failures, name="failures"),
    path("failures/<slug:signature>/", causes.cause, name="cause"),
    path("questions/<int:pk>/frame/", views.frame, name="question-frame"),
    path("lanes/", lanes.lanes, name="lanes"),
    path("lanes/new/", lanes.edit, name="new-lane"),
    path("lanes/<int:pk>/edit/", lanes.edit, name="edit-lane"),
    path("lanes/<int:pk>/start/", lanes.start, name="start-lane"),
    path("lanes/<int:pk>/schedule/", lanes.switch_schedule, name="switch-schedule"),
    path("lanes/<int:pk>/delete/", lanes.delete, name="delete-lane"),
    path("settings/logins/", views.logins, name="logins"),
    path("settings/logins/<int:pk>/forget/", views.forget_login, name="forget-login"),
]
