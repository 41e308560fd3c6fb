"""After a call that succeeded: mask the secrets in its output."""

from __future__ import annotations

from block_secret_files import NAME, responses
from block_secret_files.project import Project
from block_secret_files.scanner import Scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import PostToolUse
    from hookkit.replies import Reply

_NOTE = (
    f"{NAME} replaced secret values in this output with [masked:NAME]. The files still hold the "
    "real values. Never write a mask into a file or a command: edit the text around it, or use "
    "the variable's name."
)


def handle(event: PostToolUse) -> Reply | None:
    response = event.get("tool_response")
    text = responses.text_of(response)
    if not text.strip():
        return None
    project = Project(event)
    scanner = Scanner(project, responses.naming(event.get("tool_input")), text)
    spans = scanner.find(text)
    if not spans:
        return None
    from hookkit.replies import Reply
    from hookkit.secrets.masking import mask_pieces
    from hookkit.state import State

    masked = iter(mask_pieces([piece for piece, _ in responses.strings(response)], spans))
    output = responses.with_strings(response, lambda *_: next(masked))
    is_read = event.get("tool_name") not in responses.EDITORS
    state = State(NAME, f"{project.session}{event.get('agent_id', '')}")
    return Reply(output=output, to_claude=_NOTE if is_read and state.first_time("note") else "")
