from execution.reports import report_run
from execution.reports.choosing import reporter_for


def render_report(run, name):
    return reporter_for(run.project, name).write(report_run(run))
