"""The app's addresses: the page, and the JSON API behind it."""

from importlib.metadata import version
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.datastructures import UploadFile

from worthit.answer.choices import after_edits
from worthit.answer.explanation.details import details
from worthit.answer.quotes.topics import quote_page
from worthit.app import responses as out
from worthit.app.guard import Guard
from worthit.app.requests import AskDetails, AskEdit, AskQuotes, AskStudy, AskVerdicts, AskView, View
from worthit.app.studies import Job, Missing, Studies
from worthit.app.uploads import FILES, Uploads
from worthit.errors import WorthitError
from worthit.mine.features.file import dump_features
from worthit.show.export.formats import to_json
from worthit.show.page import render
from worthit.show.page.close_up import packed_details, pair_verdicts
from worthit.show.page.overview import overview
from worthit.show.ranking_file import ranking_bytes

Download = Literal["report.html", "ranking.csv", "ranking.json", "features.toml"]
TYPES = {"html": "text/html", "csv": "text/csv", "json": "application/json", "toml": "application/toml"}
_FORM = {"type": "object", "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}}}


def create_app(studies: Studies, uploads: Uploads, host: str, given: Job | None, view: View) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from other hosts.
    app = FastAPI(title="worthit", version=version("worthit"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, host=host, upload_limit=uploads.limit)
    app.add_exception_handler(WorthitError, _problem)
    app.add_exception_handler(RequestValidationError, _problem)
    api = APIRouter(prefix="/api", responses={"4XX": {"model": out.Problem, "description": "What was wrong"}})

    @app.get("/", include_in_schema=False)
    def home() -> HTMLResponse:
        return HTMLResponse(render.app_page())

    @app.get("/plotly.js", include_in_schema=False)
    def plotly() -> Response:
        return Response(render.plotly(), media_type="text/javascript")

    @api.get("/start")
    def start() -> out.Start:
        """What the app was started with."""
        study = _state(given) if given else None
        return out.Start(run=studies.run, study=study, view=view, blank=View(), upload_limit=uploads.limit)

    @api.post("/uploads", openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}})
    async def upload(request: Request) -> out.Upload:
        """Keeps files until the app stops. A name with `/` lies in a folder, and a `.toml` file holds the features."""
        async with request.form(max_files=FILES) as form:
            files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
            return out.Upload(source=studies.add_folder(await run_in_threadpool(uploads.add, files)))

    @api.post("/edit")
    def edit_view(ask: AskEdit) -> View:
        """The view with one more edit. The feature's weight, and an order by it, follow it to its new name."""
        view, fate = ask.view, {ask.edit.feature: ask.edit.to}
        return view.model_copy(update={"edits": (*view.edits, ask.edit), **after_edits(view.weights, view.by, fate)})

    @api.post("/studies")
    def start_study(ask: AskStudy) -> out.Study:
        """Starts to read and mine a source."""
        return _state(studies.start(ask.source, ask.options))

    @api.get("/studies/{study}")
    def get_study(study: str) -> out.Study:
        """Its progress; then which column became what, or the reader's message."""
        return _state(studies.job(study))

    @api.post("/studies/{study}/overview", response_model=out.Overview)
    def get_overview(study: str, ask: AskView) -> Response:
        """The picks, the ranking, the features' scores and who beats whom."""
        return _json(overview(studies.ranking(study, ask.view)))

    @api.post("/studies/{study}/details", response_model=out.Details)
    def get_details(study: str, ask: AskDetails) -> Response:
        """One product's score taken apart."""
        ranking = studies.ranking(study, ask.view)
        key = ranking.find(ask.product)
        return _json(packed_details(details(ranking, [key])[key]))

    @api.post("/studies/{study}/verdicts", response_model=out.Verdicts)
    def get_verdicts(study: str, ask: AskVerdicts) -> Response:
        """Whether the first product is ahead of the second, as `worthit compare` says."""
        ranking = studies.ranking(study, ask.view)
        return _json(pair_verdicts(ranking, ranking.find(ask.first), ranking.find(ask.second)))

    @api.post("/studies/{study}/quotes", response_model=out.Quotes)
    def get_quotes(study: str, ask: AskQuotes) -> Response:
        """A page of the sentences behind a number, the clearest first."""
        ranking = studies.ranking(study, ask.view)
        return _json(quote_page(ranking, **ask.topic.model_dump(), start=ask.start, count=ask.count))

    @api.post("/studies/{study}/downloads/{name}", response_class=Response)
    def download(study: str, name: Download, ask: AskView) -> Response:
        """The file that `worthit rank` or `worthit features` would write."""
        ranking, ending = studies.ranking(study, ask.view), name.partition(".")[2]
        content = dump_features(ranking.features) if ending == "toml" else b"".join(ranking_bytes(ranking, ending))
        return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, TYPES[ending])

    app.include_router(api)
    return app


def _state(job: Job) -> out.Study:
    stage, done, total = job.progress
    return out.Study(
        id=job.id, source=job.source, options=job.options, stage=stage, done=done, total=total, **job.outcome
    )


def _json(answer: Any) -> Response:
    """Past FastAPI's own encoder, which would take longer than the scoring."""
    return Response(to_json(answer, separators=(",", ":")), media_type="application/json")


def _problem(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg']}" for fault in error.errors())
        return JSONResponse({"detail": "; ".join(faults)}, 422)
    return JSONResponse({"detail": str(error)}, 404 if isinstance(error, Missing) else 400)
