"""`/metrics` while the database is down."""

from types import SimpleNamespace

import sqlalchemy as sa
from aiohttp.test_utils import make_mocked_request
from pydantic import SecretStr

from app.domain.model_calls import Usage
from app.jobs.metrics import Metrics
from app.store.database import Database
from app.web.monitoring import MetricsEndpoint


async def test_without_the_database_only_the_queue_is_unknown(tmp_path):
    services = SimpleNamespace(
        settings=SimpleNamespace(server=SimpleNamespace(metrics_token=SecretStr("let-me-in"))),
        database=Database(sa.URL.create("sqlite", database=str(tmp_path / "absent" / "file"))),
        github=SimpleNamespace(requests_left=dict),
        metrics=Metrics(),
    )
    services.metrics.count_call(Usage(), 0.25)
    services.metrics.queue_depth.labels("running").set(3)
    request = make_mocked_request("GET", "/metrics", {"Authorization": "Bearer let-me-in"})

    text = (await MetricsEndpoint(services).scrape(request)).body.decode()
    services.database.close()

    assert "groundplan_model_dollars_total 0.25" in text
    assert "groundplan_queue_age_seconds NaN" in text
    assert "groundplan_queue_depth{" not in text
