"""The optional web endpoints for monitoring: /health, and /metrics for Prometheus."""

from collections.abc import Callable

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    ProcessCollector,
    generate_latest,
)

from bot.chat.status import faults_of
from bot.chat.timekeeper import DeadlineWatcher
from bot.host.admin import health

_GAUGES = {
    "open_games": "Games that are running or waiting for a player",
    "halted_games": "Games halted by a fault",
    "overdue_games": "Games whose clock has needed attention for over a minute",
    "posts_waiting": "Posts that are not yet sent",
    "posts_failing": "Waiting posts that have failed at least once",
    "workers": "Worker processes",
    "jobs": "Jobs that are with the workers or waiting for one",
    "database_bytes": "Size of the database file",
    "free_bytes": "Free space on the database's disk",
    "seconds_since_beat": "Time since the bot last stored its heartbeat",
    "last_backup": "Unix time of the last automatic backup, or 0",
}


async def listen(address: str, port: int, current: Callable[[], DeadlineWatcher]) -> web.AppRunner:
    """`current` gives the watcher of the client that is now in use."""

    async def check(request: web.Request) -> web.Response:
        faults = faults_of(current(), await health.measure(current().host))
        return web.json_response({"ok": not faults, "faults": faults}, status=503 if faults else 200)

    async def metrics(request: web.Request) -> web.Response:
        measured, registry = await health.measure(current().host), CollectorRegistry()
        ProcessCollector(registry=registry)
        well = Gauge("sealed_orders_up", "1 if /health finds no fault", registry=registry)
        well.set(not faults_of(current(), measured))
        for name, about in _GAUGES.items():
            Gauge(f"sealed_orders_{name}", about, registry=registry).set(getattr(measured, name) or 0)
        answers = Counter("sealed_orders_discord_responses", "By HTTP status", ["status"], registry=registry)
        for status, count in current().pacer.statuses.items():
            answers.labels(status).inc(count)
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", check), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    await web.TCPSite(runner, address, port).start()
    return runner
