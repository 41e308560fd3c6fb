"""git's configuration."""

from __future__ import annotations


def canonical(key: str) -> str:
    """Letter case matters only in the middle part of a key."""
    section, _, rest = key.partition(".")
    middle, dot, name = rest.rpartition(".")
    return f"{section.lower()}.{middle}{dot}{name.lower()}"


class GitConfig:
    def __init__(self, listing: str = "") -> None:
        self.values: dict[str, list[str]] = {}
        self.changed: list[str] = []
        for item in listing.split("\0")[:-1]:
            key, has_value, value = item.partition("\n")
            self.values.setdefault(key, []).append(value if has_value else "true")

    def with_overrides(self, pairs: list[tuple[str, str]]) -> GitConfig:
        if not pairs:
            return self
        config = GitConfig()
        config.values, config.changed = dict(self.values), list(self.changed)
        for key, value in pairs:
            config.set(key, *config.every(key), value)
        return config

    def every(self, key: str) -> list[str]:
        return self.values.get(canonical(key), [])

    def get(self, key: str, default: str = "") -> str:
        return (self.every(key) or [default])[-1]

    def enabled(self, key: str, default: bool = False) -> bool:
        return self.get(key, str(default)).lower() not in ("false", "no", "off", "0", "")

    def set(self, key: str, *values: str) -> None:
        self.values[canonical(key)] = list(values)
        self.changed.append(key)

    def remotes(self) -> list[str]:
        keys = (key for key, urls in self.values.items() if urls)
        return [key[7:-4] for key in keys if key.startswith("remote.") and key.endswith(".url")]

    def upstream(self, branch: str) -> str | None:
        """The ref that a branch tracks."""
        remote, merge = self.get(f"branch.{branch}.remote"), self.get(f"branch.{branch}.merge")
        if not remote or not merge:
            return None
        return merge if remote == "." else tracking_ref(remote, merge)

    def track(self, branch: str, upstream: str) -> None:
        remote, name = ".", short_name(upstream)
        if upstream.startswith("refs/remotes/"):
            remote, _, name = name.partition("/")
        self.set(f"branch.{branch}.remote", remote)
        self.set(f"branch.{branch}.merge", f"refs/heads/{name}")


def short_name(ref: str) -> str:
    return ref.split("/", 2)[-1] if ref.startswith("refs/") else ref


def tracking_ref(remote: str, branch: str) -> str:
    return f"refs/remotes/{remote}/{short_name(branch)}"
