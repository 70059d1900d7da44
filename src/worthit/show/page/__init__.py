"""One page in two forms, a report to share and a live app; and a compact form of it for notebooks."""

from typing import Any

from worthit.show.page.render import compact, report

__all__ = ["compact", "report", "serve"]


def serve(*args: Any, **options: Any) -> None:
    """Runs the app until it is interrupted; see `app.server.serve`. FastAPI is imported only now."""
    from worthit.app import server

    server.serve(*args, **options)
