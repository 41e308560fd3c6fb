"""Keeps the right files open as logs appear, rotate and vanish, and reads each byte once."""

from __future__ import annotations

import os
from typing import Callable, Iterator

from log_watch.listing import FileId, Listed, Listing, file_id
from log_watch.records import Record
from log_watch.settings import Rule
from log_watch.sources import generations
from log_watch.stream import Stream
from log_watch.tail import Tail

# Of more files, those with news are open. The others wait with their positions.
MAX_OPEN = 100
# A writer goes on with a renamed file until it is told to reopen its log.
LINGER_SECONDS = 300
BLOCKS_PER_TURN = 64


class Follower:
    def __init__(self, complain: Callable[[str, str], None]) -> None:
        self.streams: dict[FileId, Stream] = {}
        self.behind = False
        self._complain = complain
        self._rules: list[Rule] = []
        self._listing = Listing(complain)
        self._wanted: list[FileId] = []
        self._old_generations: dict[str, set[tuple[FileId, int]]] = {}

    def follow(self, rules: list[Rule]) -> None:
        self._rules = rules
        self._listing.due = float("-inf")
        for file, stream in list(self.streams.items()):
            sources = {rule.source for rule in stream.rules}
            stream.rules = [rule for rule in rules if rule.source in sources]
            if not stream.rules:
                self._close(file)

    def read(self, now: float) -> Iterator[tuple[Stream, Record]]:
        """One turn. If it leaves something unread, `behind` is set."""
        self.behind = False
        if now >= self._listing.due:
            self._search(now)
        for file, stream in list(self.streams.items()):
            try:
                yield from ((stream, record) for record in self._read(file, stream, now))
            except OSError as error:
                self._complain(stream.path, f"it cannot be read ({error.strerror})")

    def _search(self, now: float) -> None:
        self._listing.search(self._rules, now)
        files = self._listing.files
        self._wanted = sorted(files, key=self._urgency)[-MAX_OPEN:]
        for file in self._wanted:
            self._keep_open(files[file], self.streams.get(file), now)
        paths = {stream.path for stream in self.streams.values()}
        for path in self._old_generations.keys() - paths:
            del self._old_generations[path]

    def _urgency(self, file: FileId) -> tuple[bool, int]:
        listed, stream = self._listing.files[file], self.streams.get(file)
        position = stream.tail.position if stream else listed.start
        return position != listed.status.st_size, listed.status.st_mtime_ns

    def _keep_open(self, listed: Listed, stream: Stream | None, now: float) -> None:
        # A copy is the only sign that a log which was empty has been written and truncated.
        if not stream or not stream.tail.position:
            for tail in self._missed_generations(listed.path, listed.rules):
                self._add(Stream(listed.path, tail, listed.rules, now))
        if stream:
            stream.path, stream.rules = listed.path, listed.rules
        elif current := self._tail(listed.path, listed.status):
            current.skip_to(listed.start)
            self._add(Stream(listed.path, current, listed.rules, now))

    def _read(self, file: FileId, stream: Stream, now: float) -> Iterator[Record]:
        for _ in range(BLOCKS_PER_TURN):
            block = stream.tail.read()
            if block is None:
                yield from self._start_over(file, stream, now)
                break
            if not block:
                yield from stream.settle(now)
                if self._is_spent(file, stream, now):
                    self._close(file)
                return
            yield from stream.feed(block, now)
        self.behind = True

    def _is_spent(self, file: FileId, stream: Stream, now: float) -> bool:
        if file in self._wanted or stream.undecided:
            return False
        crowded = len(self.streams) > MAX_OPEN * 3 // 2
        return crowded or file in self._listing.files or now - stream.grew_at >= LINGER_SECONDS

    def _start_over(self, file: FileId, stream: Stream, now: float) -> Iterator[Record]:
        """After a truncation. What was still unread may be in a copy, as logrotate makes one."""
        truncated = stream.tail
        del self.streams[file]
        truncated.close()
        if listed := self._listing.files.get(file):
            listed.start = 0
            self._listing.due = now
            for tail in self._missed_generations(stream.path, stream.rules):
                if stream.tail is truncated and tail.starts_like(truncated):
                    tail.skip_to(truncated.position)
                    stream.tail = tail
                    self._add(stream)
                else:
                    self._add(Stream(stream.path, tail, stream.rules, now))
        if stream.tail is truncated:
            yield from stream.finish()

    def _missed_generations(self, path: str, rules: list[Rule]) -> list[Tail]:
        """The files that a log was rotated to since the last look, and that were never open."""
        found = generations(path)
        old = self._old_generations.get(path)
        self._old_generations[path] = set(map(_version, found.values()))
        tails = (
            self._tail(name, status)
            for name, status in found.items()
            if old is not None
            and _version(status) not in old
            and file_id(status) not in {*self.streams, *self._listing.files}
            and not all(rule.source.refusal(name) for rule in rules)
        )
        return [tail for tail in tails if tail]

    def _tail(self, path: str, expected: os.stat_result) -> Tail | None:
        """None if the name now leads to another file than the one that was judged."""
        try:
            tail = Tail(path)
        except FileNotFoundError:
            return None
        except OSError as error:
            self._complain(path, f"it cannot be read ({error.strerror})")
            return None
        if file_id(tail.status()) == file_id(expected):
            return tail
        tail.close()
        return None

    def _add(self, stream: Stream) -> None:
        self.streams[file_id(stream.tail.status())] = stream

    def _close(self, file: FileId) -> None:
        stream = self.streams.pop(file)
        if listed := self._listing.files.get(file):
            listed.start = stream.tail.position
        elif stream.path in self._old_generations:
            self._old_generations[stream.path].add(_version(stream.tail.status()))
        stream.tail.close()


def _version(status: os.stat_result) -> tuple[FileId, int]:
    return file_id(status), status.st_mtime_ns
