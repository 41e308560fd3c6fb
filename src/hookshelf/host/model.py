"""A model that follows a script, and remembers what it was sent."""

import itertools
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hookshelf.host.record import Request, ToolResult
from hookshelf.host.script import Call, Reply, Step

FEW_TOKENS = 1000
# The request for a summary offers tools like any other, and must not take a step.
COMPACTION = "Your task is to create a detailed summary of"
SUMMARY = "<summary>The conversation so far, in short.</summary>"


@dataclass
class Agent:
    """Where the main conversation, or one subagent, stands in its script."""

    steps: deque[Step] = field(default_factory=deque)
    latest: ToolResult = field(default_factory=ToolResult)
    tokens: int = FEW_TOKENS
    finished: bool = False

    def next_reply(self) -> Reply:
        step: Step | None = None
        while not isinstance(step, str | Call | Reply):
            if step is not None:
                step = step(self.latest)
            else:
                step = self.steps.popleft() if self.steps else Reply()
        if isinstance(step, Call):
            return Reply(calls=[step])
        return Reply(step) if isinstance(step, str) else step


class ScriptedModel:
    def __init__(self, project: Path) -> None:
        self.requests: list[Request] = []
        self.results: list[ToolResult] = []
        self.failure: BaseException | None = None
        self._project = project
        self._main = Agent()
        self._subagents: dict[str, Agent] = {}
        self._briefed: list[Call] = []
        self._awaited: dict[str, tuple[Call, Agent]] = {}
        self._session = ""
        self._ids = itertools.count(1)
        self._lock = threading.RLock()

    @property
    def finished(self) -> bool:
        return self._main.finished

    def follow(self, steps: Sequence[Step]) -> None:
        """Replace what is left of the script."""
        with self._lock:
            self._main.steps = deque(steps)
            self._main.finished = False

    def answer(self, request: Request, session: str, agent_id: str) -> dict[str, Any]:
        """Return the message for `request`, in the form of the Messages API."""
        with self._lock:
            self._collect_results(request)
            self.requests.append(request)
            agent, reply = self._choose(request, session, agent_id)
            agent.finished = not (reply.calls or agent.steps)
            agent.tokens = reply.tokens or agent.tokens
            text = [{"type": "text", "text": reply.text or "Done."}]
            calls = [self._tool_use(call, agent) for call in reply.calls]
            return {
                "id": f"msg_{next(self._ids)}",
                "type": "message",
                "role": "assistant",
                "model": request.body.get("model"),
                "content": text + calls if reply.text or not calls else calls,
                "stop_reason": "tool_use" if calls else "end_turn",
                "usage": {"input_tokens": agent.tokens, "output_tokens": 0},
            }

    def _choose(self, request: Request, session: str, agent_id: str) -> tuple[Agent, Reply]:
        if not request.body.get("tools"):
            return Agent(), Reply()
        agent = self._subagent(request, agent_id) if agent_id else self._main
        if session != self._session:
            self._session, self._main.tokens = session, FEW_TOKENS
        if request.passage(COMPACTION):
            agent.tokens = FEW_TOKENS
            return Agent(), Reply(SUMMARY)
        try:
            return agent, agent.next_reply()
        except BaseException as error:  # pytest's own failures are no Exception
            self.failure = error
            return agent, Reply()

    def _subagent(self, request: Request, agent_id: str) -> Agent:
        if agent_id not in self._subagents:
            self._subagents[agent_id] = Agent()
            texts = [block["text"].strip() for block in request.blocks("text")]
            for call in self._briefed:
                if call.input["prompt"].strip() in texts:
                    self._briefed.remove(call)
                    self._subagents[agent_id].steps.extend(call.steps)
                    break
        return self._subagents[agent_id]

    def _collect_results(self, request: Request) -> None:
        blocks = {block["tool_use_id"]: block for block in request.blocks("tool_result")}
        for call_id in [each for each in self._awaited if each in blocks]:
            call, agent = self._awaited.pop(call_id)
            content = blocks[call_id].get("content", "")
            if not isinstance(content, str):
                content = "\n".join(part.get("text", "") for part in content)
            is_error = blocks[call_id].get("is_error", False)
            agent.latest = ToolResult(call.tool, call.input, content, is_error, call_id)
            self.results.append(agent.latest)

    def _tool_use(self, call: Call, agent: Agent) -> dict[str, Any]:
        call_id = f"toolu_{next(self._ids)}"
        self._awaited[call_id] = (call, agent)
        if call.steps:
            self._briefed.append(call)
        arguments = dict(call.input)
        if "file_path" in arguments:
            arguments["file_path"] = str(self._project / arguments["file_path"])
        return {"type": "tool_use", "id": call_id, "name": call.tool, "input": arguments}
