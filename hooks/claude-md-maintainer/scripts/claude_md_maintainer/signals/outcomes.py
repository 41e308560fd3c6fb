"""How a shell command ended, judged from what Claude got back."""

from __future__ import annotations

from claude_md_maintainer.tables import fragments

WORKED = "worked"
MISCALLED = "miscalled"  # It never got to its job: the wrong program, folder, option or setting.
FAILED = "failed"  # For a reason that is not known.
REPORTED = "reported"  # It did its job, and found faults in the code.
NO_LESSON = "no lesson"  # It met a passing fault, or was not run.

_EDGE = 2000
# A pipe hides the status, so these count even when it is zero.
_SURELY_MISCALLED = fragments(
    ": command not found|command not found: |: not found\n|missing script|no rule to make target|"
    "is not recognized as|no module named|externally-managed-environment"
)
_MISCALLED = fragments(
    "exit code 126|exit code 127|no such|enoent|permission denied|cannot find|can't find|"
    "could not find|couldn't find|could not locate|unable to locate|could not open|"
    "could not import|not found|invalid option|unrecognized|unknown |unexpected argument|"
    "importerror|loaderror|eresolve|unsupported|not supported|incompatible|out of memory|"
    "improperlyconfigured|not set|must be set|configured to use|no configuration|not installed|"
    "does not contain|no tests|know how to build|no targets|ambiguous|outside a module|requires |"
    "did you mean|usage:|is required|invalid command"
)
_PASSING = fragments(
    "etimedout|timed out|handshake timeout|econnreset|connection reset|hang up|eai_again|"
    "eaddrinuse| in use|already allocated|temporary failure|rate limit|too many requests|"
    "service unavailable|bad gateway|exit code 130|exit code 137|exit code 143"
)
_WATCHING = fragments("watch usage|watching for|waiting for file changes")
_ASSERTIONS = fragments("assertionerror|assertion failed|--- fail|\nfailed |test result: failed")
_REPORTS = _ASSERTIONS + fragments("\nfail |error ts|would reformat|code style issues|syntaxerror")
_COUNTED = (" failed", " failing", " failure", " error", " problem")
_CRASHES = ("traceback (most recent", "npm err", "\nerror:", "\nfatal:", "make: ***", "err_pnpm")


def outcome(output: str, is_error: bool) -> str:
    if is_error and not output.startswith("Exit code"):
        # A hook or the host refused the call. What gets round a guard is not to be taught.
        is_refusal = not any(sign in output[:_EDGE].lower() for sign in _SURELY_MISCALLED)
        if is_refusal or " hook " in output[:200]:
            return NO_LESSON
    edges = output if len(output) < 2 * _EDGE else f"{output[:_EDGE]}\n{output[-_EDGE:]}"
    text = f"\n{edges.lower()}\n"

    def shows(signs: tuple[str, ...]) -> bool:
        return any(map(text.__contains__, signs))

    if shows(_SURELY_MISCALLED):
        return MISCALLED
    if not is_error:
        went_wrong = shows(_REPORTS) or shows(_CRASHES) or _counts_faults(text)
        return NO_LESSON if went_wrong or "running in background" in text else WORKED
    if shows(_WATCHING):
        return MISCALLED
    if shows(_PASSING):
        return NO_LESSON
    if shows(_MISCALLED) and not shows(_ASSERTIONS):
        return MISCALLED
    return (
        REPORTED
        if shows(_REPORTS) or _counts_faults(text.replace("exit code ", "exit code_", 1))
        else FAILED
    )


def _counts_faults(text: str) -> bool:
    """As in "2 failed" and "Found 3 errors", but not "0 failed"."""
    for noun in _COUNTED:
        for before in text.split(noun)[:-1]:
            number = before[-12:].replace("\n", " ").rpartition(" ")[2]
            if number.isdigit() and number != "0":
                return True
    return False
