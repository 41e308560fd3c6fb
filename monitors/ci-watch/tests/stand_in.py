"""A stand-in for GitHub's Actions API, on a Unix socket that the real `gh` is set up to use.

With `http_unix_socket` in its settings, gh sends every request there, whichever host it names.
"""

import hashlib
import itertools
import json
import re
import socketserver
import threading
import time
from collections import namedtuple
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

QUOTA = 5000
STORAGE_HOST = "logs.example.invalid"
START, END = "2026-01-01T10:00:05", "2026-01-01T10:00:30"

Request = namedtuple("Request", "host path status token")


def job_log(command, output):
    """A step's output as the runner saves it, between the set-up and the clean-up."""
    stages = {
        "2026-01-01T10:00:00": [
            "Current runner version: '2.334.0'",
            "##[group]Run actions/checkout@v4",
            "with:",
            "  fetch-depth: 1",
            "##[endgroup]",
            "##[warning]Failed to restore the cache: error 503",
        ],
        START: [
            f"##[group]Run {command}",
            f"\x1b[36;1m{command}\x1b[0m",
            "shell: /usr/bin/bash -e {0}",
            "##[endgroup]",
            *output.split("\n"),
        ],
        END: [
            "##[error]Process completed with exit code 1.",
            "Post job cleanup.",
            "fatal: no submodule mapping found",
            "Cleaning up orphan processes",
        ],
    }
    lines = (f"{at}.1234567Z {line}\n" for at, stage in stages.items() for line in stage)
    return ("\ufeff" + "".join(lines)).encode()


class GitHub:
    def __init__(self):
        self.repositories = {"acme/shop": {"full_name": "acme/shop"}}
        self.runs = []
        self.jobs = []
        self.logs = {}
        self.annotations = {}
        self.requests = []
        self.remaining = QUOTA
        # A part of a path, and the (status, headers, body) that such requests get instead.
        self.trouble = {}
        self._ids = itertools.count(30_000_000_001)

    def start(self, commit, name="Tests", repository="acme/shop", **fields):
        run_id = next(self._ids)
        run = {
            "id": run_id,
            "name": name,
            "path": f".github/workflows/{name.lower()}.yml",
            "workflow_id": int(hashlib.sha1(f"{repository}{name}".encode()).hexdigest()[:7], 16),
            "head_sha": commit,
            "head_branch": "main",
            "event": "push",
            "status": "in_progress",
            "conclusion": None,
            "run_attempt": 1,
            "run_started_at": "2026-01-01T10:00:00Z",
            "html_url": f"https://github.com/{repository}/actions/runs/{run_id}",
            "repository": {"full_name": repository},
            "head_repository": {"full_name": repository},
            **fields,
        }
        self.runs.insert(0, run)
        return run

    def finish(self, run, conclusion="success"):
        run.update(status="completed", conclusion=conclusion)
        return run

    def fail_job(self, run, output, name="test", step="Run the tests", conclusion="failure"):
        """An output of None leaves the job without a log."""
        times = {"started_at": f"{START}Z", "completed_at": f"{END}Z"}
        job = {
            "id": next(self._ids),
            "run_id": run["id"],
            "run_attempt": run["run_attempt"],
            "name": name,
            "status": "completed",
            "conclusion": conclusion,
            "completed_at": run["run_started_at"].replace(":00Z", ":40Z"),
            "steps": [
                {"name": "Set up job", "conclusion": "success"},
                {"name": step, "conclusion": conclusion, **times},
            ],
        }
        self.jobs.append(job)
        if output is not None:
            self.logs[job["id"]] = job_log("make check", output)
        return job

    def run_again(self, run):
        attempt = run["run_attempt"] + 1
        started = f"2026-01-01T1{attempt}:00:00Z"
        run.update(
            status="in_progress", conclusion=None, run_attempt=attempt, run_started_at=started
        )

    def answer(self, host, target, headers):
        url = urlsplit(target)
        if trouble := [reply for part, reply in self.trouble.items() if part in target]:
            return trouble[0]
        if host == STORAGE_HOST:
            return 200, {"Content-Type": "text/plain"}, self.logs[int(url.path[1:])]
        path = url.path if host == "api.github.com" else url.path.removeprefix("/api/v3")
        status, extra, body = self._route(path, dict(parse_qsl(url.query)))
        if status == 200:
            extra["ETag"] = f'W/"{hashlib.sha1(json.dumps(body).encode()).hexdigest()}"'
            if headers.get("If-None-Match") == extra["ETag"]:
                status, extra, body = 304, {}, b""
        self.remaining -= status != 304
        limits = {"Limit": QUOTA, "Remaining": self.remaining, "Reset": int(time.time()) + 1800}
        return status, {**extra, **{f"X-RateLimit-{k}": v for k, v in limits.items()}}, body

    def _route(self, path, query):
        found = re.fullmatch(r"/repos/([^/]+/[^/]+)(\D*)(\d*)(.*)", path)
        if found and found[1] in self.repositories:
            number = int(found[3] or 0)
            match found[2], found[4]:
                case "", "":
                    return 200, {}, self.repositories[found[1]]
                case "/actions/runs", "":
                    return _page(path, query, "workflow_runs", self._search(found[1], query))
                case "/actions/runs/", "/jobs":
                    return _page(path, query, "jobs", self._latest_jobs(number))
                case "/actions/jobs/", "/logs" if number in self.logs:
                    return 302, {"Location": f"https://{STORAGE_HOST}/{number}"}, b""
                case "/check-runs/", "/annotations":
                    notes = self.annotations.get(number, [])
                    return 200, {}, [{"annotation_level": "failure", "message": n} for n in notes]
        return 404, {}, {"message": "Not Found"}

    def _search(self, repository, query):
        return [
            run
            for run in self.runs
            if run["repository"]["full_name"] == repository
            and query.get("head_sha", run["head_sha"]) == run["head_sha"]
            and query.get("branch", run["head_branch"]) == run["head_branch"]
        ]

    def _latest_jobs(self, run_id):
        [attempt] = [run["run_attempt"] for run in self.runs if run["id"] == run_id]
        return [
            job for job in self.jobs if (job["run_id"], job["run_attempt"]) == (run_id, attempt)
        ]


def _page(path, query, key, items):
    size, number = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
    following = f"https://api.github.com{path}?{urlencode({**query, 'page': number + 1})}"
    link = {"Link": f'<{following}>; rel="next"'} if number * size < len(items) else {}
    return 200, link, {"total_count": len(items), key: items[(number - 1) * size : number * size]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        github, host = self.server.github, self.headers["Host"]
        status, headers, body = github.answer(host, self.path, self.headers)
        github.requests.append(Request(host, self.path, status, self.headers["Authorization"]))
        if not isinstance(body, bytes):
            headers, body = (
                {"Content-Type": "application/json", **headers},
                json.dumps(body).encode(),
            )
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if body:
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def serve(folder):
    """Serve from a folder with a short path, which is then the GH_CONFIG_DIR to use."""
    socket = Path(folder, "socket")
    with socketserver.ThreadingUnixStreamServer(str(socket), _Handler) as server:
        Path(folder, "config.yml").write_text(f'version: "1"\nhttp_unix_socket: {socket}\n')
        server.github = GitHub()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.github
        finally:
            server.shutdown()
