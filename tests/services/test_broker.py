"""What the product takes for granted about Celery and Redis."""

import signal

from redis import Redis

from tests.news import DAYS, records
from tests.servers import certificate, free_port, program, running, until

TROUBLE = "from wotd.jobs.health import trouble; print(trouble())"
CACHED = "from django.core.cache import cache; cache.set('a', 1); print(cache.get('a'))"


def test_the_certificate_of_redis_is_checked(site):
    port, (public, key) = free_port(), certificate(site.folder)
    tls = f"--port 0 --tls-port {port} --tls-auth-clients no --tls-cert-file {public} --tls-key-file {key}".split()
    with running([program("redis-server"), "--bind", "127.0.0.1", "--save", "", *tls], port):
        site.env["CELERY_BROKER_URL"] = f"rediss://127.0.0.1:{port}/0"
        assert "cannot be reached" in site.python(TROUBLE)
        site.env["CELERY_BROKER_URL"] += f"?ssl_ca_certs={public}"
        site.worker()
        until(lambda: site.python(TROUBLE) == "\n")
        assert site.python(CACHED) == "1\n"


def test_a_stage_that_runs_out_of_time_fails_its_run_and_frees_the_worker(site):
    site.add(records(DAYS[:2]))
    site.request(*DAYS[:2])
    site.worker("overrun count")
    until(lambda: not site.query("SELECT 1 FROM wotd_run WHERE finished IS NULL"))
    [(error,)] = site.query("SELECT error FROM wotd_run WHERE state != 'published'")
    assert "SoftTimeLimitExceeded" in error


def test_a_redis_that_hangs_costs_neither_a_page_nor_a_worker(site, redis):
    site.add(records(DAYS[:1]))
    site.wotd("run")
    site.serve()
    site.request(DAYS[0])
    site.worker("pause count")
    paused = site.struck("pause count")
    # With nothing left to send, the task ends at once, and is acknowledged while Redis does not answer.
    site.query("UPDATE wotd_job SET due = now() + interval '1 hour'")
    site.query("UPDATE wotd_run SET state = 'published', finished = now()")
    redis.process.send_signal(signal.SIGSTOP)
    paused.unlink()
    assert "Teral" in site.get("/").text
    site.request(DAYS[0])
    assert "cannot be reached" in site.python(TROUBLE)
    redis.process.send_signal(signal.SIGCONT)
    site.start("beat")
    site.settle()


def test_work_goes_on_when_a_full_redis_has_room_again(site, redis):
    site.add(records(DAYS[:1]))
    services = [site.worker(), site.start("beat")]
    until(lambda: site.python(TROUBLE) == "\n")
    Redis.from_url(redis.url).config_set("maxmemory", 1)
    site.request(DAYS[0])
    until(lambda: "celery.beat" in site.log)
    Redis.from_url(redis.url).config_set("maxmemory", 0)
    site.settle()
    assert [service.poll() for service in services] == [None, None]


def test_a_file_in_the_current_folder_replaces_no_library(site):
    (site.folder / "scipy.py").write_text("raise SystemExit('a stray file ran')")
    site.add(records(DAYS[:1]))
    site.request(DAYS[0])
    site.worker()
    site.settle(30)
