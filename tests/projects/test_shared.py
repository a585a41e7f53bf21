"""Two limiters, or two threads, stand for two processes."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from limits import RateLimitItemPerMinute
from redis import Redis

from projects.shared import redis as way
from projects.shared.limiter import Limiter
from projects.shared.locks import exclusively, in_turn
from tests.api import client_of

THREE = RateLimitItemPerMinute(3)


def test_processes_share_a_limit_and_keep_their_own_count_through_a_restart(redis):
    one, other = Limiter(), Limiter()

    assert [each.hit(THREE, "ada") for each in (one, other, one, other)] == [True, True, True, False]
    assert (other.test(THREE, "ada"), other.test(THREE, "bob")) == (False, True)
    stats = other.get_window_stats(THREE, "ada")
    assert stats.remaining == 0
    assert stats.reset_time > time.time()
    with Redis.from_url(redis.url()) as client:
        assert [b"ada" in key for key in client.scan_iter()] == [False]

    redis.restart(crash=True)
    assert [one.hit(THREE, "ada") for _ in range(2)] == [True, False]
    one.clear(THREE, "ada")
    assert one.get_window_stats(THREE, "ada").remaining == 3


def test_installations_that_share_a_redis_count_apart(redis, settings):
    assert all(Limiter().hit(THREE, "ada") for _ in range(3))
    settings.SECRET_KEY = "another"
    assert Limiter().hit(THREE, "ada")


def test_the_api_serves_and_limits_while_redis_is_down(project, redis, settings, monkeypatch, caplog):
    settings.PACTS_API_RATE = 3
    api = client_of(project)
    assert api.get("/api/runs").status_code == 200
    assert api.get("/api/health").json()["services"]["redis"] == "connected"

    redis.stop(crash=True)
    monkeypatch.setattr(way, "REST_SECONDS", 0)
    assert [api.get("/api/runs").status_code for _ in range(3)] == [200, 200, 429]
    health = api.get("/api/health").json()
    assert (health["status"], health["services"]["redis"]) == ("degraded", "error")
    assert caplog.text.count("carries on without Redis") == 1

    redis.start()
    assert api.get("/api/health").json()["services"]["redis"] == "connected"


def test_a_redis_that_hangs_is_waited_for_only_once(redis, monkeypatch):
    monkeypatch.setitem(way.TIMEOUTS, "socket_timeout", 0.1)
    redis.process.send_signal(signal.SIGSTOP)
    tries = []

    for _ in range(3):
        assert way.with_redis(lambda client: tries.append(1) or client.ping(), otherwise="none") == "none"

    assert tries == [1]


def most_at_once(block):
    inside, seen, start = [], [], threading.Barrier(3)

    def enter(_):
        start.wait()
        with block():
            inside.append(1)
            time.sleep(0.1)
            seen.append(len(inside))
            inside.pop()
        connections.close_all()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(enter, range(3)))
    return max(seen)


def test_a_lock_lets_one_in_at_a_time_and_ends_with_its_block(db):
    with pytest.raises(ZeroDivisionError), exclusively("one"), exclusively("another"):
        raise ZeroDivisionError
    assert most_at_once(lambda: exclusively("one")) == 1


def test_turns_are_taken_and_redis_going_away_stops_nobody(redis):
    assert most_at_once(lambda: in_turn("push", 30)) == 1
    with in_turn("push", 30):
        redis.stop(crash=True)
    with in_turn("push", 30), in_turn("push", 30):
        assert way.redis_state() == "error"
