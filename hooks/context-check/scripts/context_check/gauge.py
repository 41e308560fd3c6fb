"""One session's context: how full it is, and which alerts the user has had."""

from __future__ import annotations

from context_check import NAME
from context_check.settings import DEFAULT_PERCENTS, Settings
from context_check.usage import newest_usage
from context_check.windows import auto_compaction_at, guess_window
from hookkit import places
from hookkit.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hookkit.payloads import Payload

REPEAT_POINTS = 5
CLOSE_TO_COMPACTION = 0.9


class Gauge:
    def __init__(self, event: Payload) -> None:
        self.settings = Settings()
        self.state = State(NAME, event["session_id"])
        self._project = places.project(event)
        self._usage = newest_usage(event["transcript_path"])
        self._sent_window = (
            event["context_window"]["context_window_size"] if event.get("context_window") else 0
        )
        self._kept_window = self._recall("window")
        known = self.settings.window or self._sent_window or self._window_before()
        self.window_is_guessed = not known
        self._window = int(known or guess_window(self._usage.model, self._usage.tokens))
        self._percent = 100 * self._usage.tokens / self._window

    def remember_window(self) -> None:
        """The host names the window on tool events and Stop, but not with a prompt."""
        if self._sent_window and self._sent_window != self._kept_window:
            self.state.write("window", {"value": self._sent_window})

    def start_afresh(self) -> None:
        for alert in self.settings.thresholds:
            self.state.forget(alert)
        # The transcript is written late, and may still end with the figure from before.
        self.state.write("stale", {"value": self._usage.tokens if self._usage.model else 0})

    def is_due(self, alert: str) -> bool:
        told_at = self._recall(alert)
        if told_at and self._usage.tokens and self._percent <= told_at - REPEAT_POINTS:
            self.state.forget(alert)
            told_at = 0
        if self._percent < self._threshold(alert):
            return False
        is_news = not told_at or self._percent >= told_at + REPEAT_POINTS
        return is_news and self._usage.tokens != self._recall("stale")

    def record(self, alert: str) -> bool:
        """Note that the alert is given now. False if it cannot be noted, or a parallel call did."""
        stored = self.state.write(alert, {"value": int(self._percent)})
        occasion = f"{alert}-{self._usage.tokens}-{self._recall('stale')}"
        return stored and self.state.first_time(occasion)

    def describe(self) -> str:
        from context_check.figures import figures
        from hookkit.statusline.widgets import bar

        parts = figures(self._usage.tokens, self._window, self._usage.model, self._project)
        guess = " (a guess at the window)" if self.window_is_guessed else ""
        return (
            f"Context {bar(self._percent, *self.settings.bar_limits)} {parts['percent']}%: "
            f"{parts['used']} of {parts['window']} tokens{guess}, {parts['left']}."
        )

    def _window_before(self) -> float:
        outdated = self._usage.model_changed or self._usage.tokens > self._kept_window
        return 0 if outdated else self._kept_window

    def _threshold(self, alert: str) -> float:
        """A default warning that auto-compaction would forestall comes shortly before that."""
        percent = self.settings.thresholds[alert]
        if alert == "hold" or percent != DEFAULT_PERCENTS[alert] or self.window_is_guessed:
            return percent
        usage, window = self._usage, self._window
        compaction_at = auto_compaction_at(window, usage.model, usage.tokens, self._project)
        return min(percent, CLOSE_TO_COMPACTION * 100 * (compaction_at or window) / window)

    def _recall(self, name: str) -> float:
        value = self.state.read(name).get("value")
        return value if isinstance(value, (int, float)) and value > 0 else 0
