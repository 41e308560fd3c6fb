"""The Messages API on loopback, answered by the scripted model."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from hookshelf.host.model import FEW_TOKENS, ScriptedModel
from hookshelf.host.record import Request


@contextmanager
def serve(model: ScriptedModel) -> Iterator[str]:
    """Serve `model`, and yield its base URL."""

    class Handler(BaseHTTPRequestHandler):
        def handle(self) -> None:
            with suppress(ConnectionError, json.JSONDecodeError):  # a session that was ended
                super().handle()

        def do_POST(self) -> None:
            request = Request(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            if "count_tokens" in self.path:
                model.requests.append(request)
                message = {"input_tokens": FEW_TOKENS}
            else:
                session = self.headers.get("x-claude-code-session-id", "")
                agent_id = self.headers.get("x-claude-code-agent-id", "")
                message = model.answer(request, session, agent_id)
            if request.body.get("stream"):
                self.reply("text/event-stream", "".join(map(_frame, _events(message))))
            else:
                self.reply("application/json", json.dumps(message))

        def reply(self, content_type: str, body: str) -> None:
            self.send_response(200)
            self.send_header("content-type", content_type)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, format: str, *args: Any) -> None:
            """Keep the access log off stderr."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def _events(message: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield {"type": "message_start", "message": {**message, "content": [], "stop_reason": None}}
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty = {**block, "text": ""}
            delta = {"type": "text_delta", "text": block["text"]}
        else:
            empty = {**block, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": message["stop_reason"]}
    yield {"type": "message_delta", "delta": stop, "usage": message["usage"]}
    yield {"type": "message_stop"}


def _frame(event: dict[str, Any]) -> str:
    return f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"
