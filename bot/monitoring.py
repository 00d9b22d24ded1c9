"""The optional /health and /metrics endpoint."""

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    ProcessCollector,
    generate_latest,
)

from bot.service import Service
from storage import health
from storage.database import Database
from storage.errors import DatabaseFailure

LONGEST_SILENCE = 60


def monitoring(database: Database, services: dict[str, Service]) -> web.Application:
    async def report_health(_: web.Request) -> web.Response:
        faults = [
            f"{name} is not heard" for name, service in services.items() if service.silence > LONGEST_SILENCE
        ]
        try:
            await database.read(health.backlog)
        except DatabaseFailure:
            faults.append("the database has failed")
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    async def report_metrics(_: web.Request) -> web.Response:
        registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        for name, count in (await database.read(health.backlog)).items():
            Gauge(f"draughts_{name}", name.replace("_", " ").capitalize(), registry=registry).set(count)
        silence = Gauge("draughts_silence_seconds", "Since last heard", ["platform"], registry=registry)
        events = Counter("draughts_events", "Handled since the start", ["platform"], registry=registry)
        for name, service in services.items():
            silence.labels(name).set(service.silence)
            events.labels(name).inc(service.events_handled)
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", report_health), web.get("/metrics", report_metrics)])
    return application
