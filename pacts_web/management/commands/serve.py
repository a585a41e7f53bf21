from argparse import ArgumentParser
from contextlib import ExitStack

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from execution.mail.receiving import receiving_mail
from pacts_web.dead_commands import watching_for_dead_commands
from pacts_web.demo.setup import RECORDINGS, prepare_demo, running_shops
from pacts_web.serving.web import WebServer, allow_hosts, listen, url_of
from pacts_web.terminal.command import Exit, Options, PactsCommand, add_workers, between
from pacts_web.terminal.local_artifacts import warn_of_local_artifacts
from pacts_web.terminal.output import say
from pacts_web.workers.supervisor import supervised_cluster
from projects.people.onboarding import setup_token
from projects.reach import announced
from projects.web.wording import counted


class Command(PactsCommand):
    help = "Run the web app and its workers. With --workers 0 it leaves the work to `pacts worker`."
    drives_browser = is_long_running = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument(
            "--port", type=between(0, 65535), default=8000, metavar="N", help="0 picks a free one (default: 8000)"
        )
        add_workers(parser, default=settings.PACTS_WORKERS, fewest=0)
        parser.add_argument(
            "--demo", action="store_true", help="also serve a small shop to try PACTS on, and sample history"
        )

    def perform(self, options: Options) -> Exit:
        settings.PACTS_WORKERS = options.workers
        with ExitStack() as stack:
            listener = stack.enter_context(listen(options.host, options.port))
            allow_hosts(listener, options.host)
            stack.enter_context(announced(*listener.getsockname()[:2]))
            stack.enter_context(receiving_mail())
            shops = stack.enter_context(running_shops(listener.getsockname()[1] + 1)) if options.demo else {}
            if shops:
                prepare_demo(shops)
            server = WebServer(when_ready=lambda: say(greeting))
            if options.workers:
                stack.enter_context(supervised_cluster(options.workers))
            else:
                warn_of_local_artifacts()
                stack.enter_context(watching_for_dead_commands())
            greeting = _greeting(url_of(listener, options.host), options.workers, shops)
            connection.close()
            server.run([listener])
        return Exit.OK


def _greeting(url: str, workers: int, shops: dict[str, str]) -> str:
    facts = {"Data folder": str(settings.PACTS_HOME), **shops}
    if shops:
        facts["Sample recordings"] = str(RECORDINGS)
    public = settings.PACTS_PUBLIC_URL or url
    if User.objects.exists():
        invitation = f"Open {public}/"
    else:
        invitation = f"Create the admin account at {public}{reverse('setup', args=[setup_token()])}"
    return "\n".join(
        [
            f"PACTS is running at {url} with {counted(workers, 'worker')}. Press Ctrl-C to stop.\n",
            *(f"  {label + ':':<19}{value}" for label, value in facts.items()),
            f"\n{invitation}",
        ]
    )
