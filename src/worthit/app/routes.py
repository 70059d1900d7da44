"""The app's addresses: the page, and the JSON API behind it."""

from functools import partial
from importlib.metadata import version
from typing import Any, Literal

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import TypeAdapter
from starlette.datastructures import UploadFile

from worthit.answer.choices import after_edits
from worthit.answer.explanation.details import details
from worthit.answer.picks.reasons import picks_of
from worthit.answer.quotes.topics import quote_page
from worthit.app.carry_over import carried_over
from worthit.app.guard import Guard
from worthit.app.requests import (
    AskDownload,
    AskEdit,
    AskFirstRows,
    AskOverview,
    AskProduct,
    AskQuotes,
    AskStudy,
    AskVerdicts,
    AskView,
    View,
)
from worthit.app.responses.close_up import Details, ProductFindings, ShownQuotes, Verdicts
from worthit.app.responses.files import FirstRows, Problem, Start, StudyStatus, Upload
from worthit.app.responses.overview import Overview, PickCard
from worthit.app.studies import Job, Missing, Studies
from worthit.app.uploads import FILES, Uploads
from worthit.errors import WorthitError
from worthit.mine.features.file import dump_features
from worthit.show.export.findings_table import findings_csv
from worthit.show.page import render
from worthit.show.page.close_up import packed_details, pair_verdicts
from worthit.show.page.messages import CONTROLS, control_name, for_page
from worthit.show.page.overview import overview, packed_picks
from worthit.show.ranking_file import ranking_bytes

Download = Literal["report.html", "ranking.csv", "ranking.json", "findings.csv", "features.toml"]
TYPES = {"html": "text/html", "csv": "text/csv", "json": "application/json", "toml": "application/toml"}
_AS_IT_IS: TypeAdapter[Any] = TypeAdapter(Any)
_FORM = {"type": "object", "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}}}


def create_app(studies: Studies, uploads: Uploads, host: str, given: Job | None, view: View) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from other hosts.
    app = FastAPI(title="worthit", version=version("worthit"), docs_url=None, redoc_url=None)
    app.add_middleware(Guard, host=host, upload_limit=uploads.limit)
    app.add_exception_handler(WorthitError, _problem)
    app.add_exception_handler(RequestValidationError, _problem)
    api = APIRouter(prefix="/api", responses={"4XX": {"model": Problem, "description": "What was wrong"}})

    @app.get("/", include_in_schema=False)
    def home() -> HTMLResponse:
        return HTMLResponse(render.app_page())

    @api.get("/start")
    def start() -> Start:
        """What the app was started with."""
        study = _state(given) if given else None
        return Start(run=studies.run, study=study, view=view, blank=View(), upload_limit=uploads.limit)

    @api.post("/uploads", openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}})
    async def upload(request: Request) -> Upload:
        """Keeps files until the app stops. A name with `/` lies in a folder, and a `.toml` file holds the features."""
        async with request.form(max_files=FILES) as form:
            files = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
            return Upload(source=studies.add_folder(await run_in_threadpool(uploads.add, files)))

    @api.post("/edit")
    def edit_view(ask: AskEdit) -> View:
        """The view with one more edit. The feature's weight, and an order by it, follow it to its new name."""
        view, fate = ask.view, {ask.edit.feature: ask.edit.to}
        return view.model_copy(update={"edits": (*view.edits, ask.edit), **after_edits(view.weights, view.by, fate)})

    @api.post("/studies")
    def start_study(ask: AskStudy) -> StudyStatus:
        """Starts to read and mine a source."""
        return _state(studies.start(ask.source, ask.options))

    @api.get("/studies/{study}")
    def get_study(study: str) -> StudyStatus:
        """Its progress; then which column became what, or the reader's message."""
        return _state(studies.job(study))

    @api.delete("/studies/{study}")
    def cancel_study(study: str) -> StudyStatus:
        """Stops the reading, if it is still going on."""
        return _state(studies.cancel(study))

    @api.post("/studies/{study}/first-rows")
    def get_first_rows(study: str, ask: AskFirstRows) -> FirstRows:
        """How one of its files begins, whether or not it could be read."""
        return FirstRows(**studies.job(study).files.first_rows(ask.file))

    @api.post("/studies/{study}/view")
    def carry_view_over(study: str, ask: AskView) -> View:
        """As much of another study's view as applies to this one."""
        return carried_over(ask.view, partial(studies.ranking, study))

    @api.post("/studies/{study}/overview", response_model=Overview)
    def get_overview(study: str, ask: AskOverview) -> Response:
        """The picks, the ranking, the features' scores and who beats whom."""
        return _json(overview(studies.ranking(study, ask.view), brief=ask.brief, has_controls=True))

    @api.post("/studies/{study}/picks", response_model=list[PickCard])
    def get_picks(study: str, ask: AskView) -> Response:
        """The picks with all their reasons, to follow a brief overview."""
        return _json(packed_picks(picks_of(studies.ranking(study, ask.view))[0]))

    @api.post("/studies/{study}/findings", response_model=ProductFindings)
    def get_findings(study: str, ask: AskProduct) -> Response:
        """One product's specific complaints and praise, with their course over time and their split by variant."""
        return _json(studies.findings(study, ask.view, ask.product))

    @api.post("/studies/{study}/details", response_model=Details)
    def get_details(study: str, ask: AskProduct) -> Response:
        """One product's score taken apart."""
        ranking = studies.ranking(study, ask.view)
        key = ranking.find(ask.product)
        return _json(packed_details(details(ranking, [key])[key]))

    @api.post("/studies/{study}/verdicts", response_model=Verdicts)
    def get_verdicts(study: str, ask: AskVerdicts) -> Response:
        """Whether the first product is ahead of the second, as `worthit compare` says."""
        ranking = studies.ranking(study, ask.view)
        return _json(pair_verdicts(ranking, ranking.find(ask.first), ranking.find(ask.second)))

    @api.post("/studies/{study}/quotes", response_model=ShownQuotes)
    def get_quotes(study: str, ask: AskQuotes) -> Response:
        """A page of the sentences behind a number, the clearest first."""
        ranking = studies.ranking(study, ask.view.filters_only() if ask.topic.kind == "point" else ask.view)
        return _json(quote_page(ranking, **ask.topic.model_dump(), start=ask.start, count=ask.count))

    @api.post("/studies/{study}/downloads/{name}", response_class=Response)
    def download(study: str, name: Download, ask: AskDownload) -> Response:
        """The file that `worthit rank`, `worthit findings` or `worthit features` would write."""
        ranking, ending = studies.ranking(study, ask.view), name.partition(".")[2]
        if name == "findings.csv":
            content = findings_csv(ranking.findings(ask.product))
        elif name == "features.toml":
            content = dump_features(ranking.study.features_to_write).encode()
        else:
            content = b"".join(ranking_bytes(ranking, ending))
        return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, TYPES[ending])

    app.include_router(api)
    return app


def _state(job: Job) -> StudyStatus:
    stage, done, total = job.progress
    return StudyStatus(
        id=job.id, source=job.source, options=job.options, stage=stage, done=done, total=total, **job.outcome
    )


def _json(answer: Any) -> Response:
    """Past FastAPI's own encoder, which would take longer than the scoring."""
    return Response(_AS_IT_IS.dump_json(answer), media_type="application/json")


def _problem(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = (f"{_field_name(fault['loc'])}: {fault['msg'].lower()}." for fault in error.errors())
        return JSONResponse({"detail": " ".join(faults)}, 422)
    return JSONResponse({"detail": for_page(str(error))}, 404 if isinstance(error, Missing) else 400)


def _field_name(path: tuple[str | int, ...]) -> str:
    """The page's name for a field that it has a control for, such as ("body", "view", "price", 1)."""
    steps = [str(step) for step in path]
    for step in steps:
        for option in (step, step.removesuffix("s")):
            if option in CONTROLS:
                return control_name(option).capitalize()
    return ".".join(steps[1:] or steps)
