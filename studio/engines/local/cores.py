"""How many cores the model can really use. One thread too many slows it down many times over."""

import os
from pathlib import Path

import psutil

CGROUP = Path("/sys/fs/cgroup")


def available() -> int:
    limits = [psutil.cpu_count(logical=False) or os.cpu_count(), _container_quota()]
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    return min((limit for limit in limits if limit), default=1)


def _container_quota() -> int | None:
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            words = " ".join((CGROUP / name).read_text() for name in names).split()
            quota, period = map(int, words)
        except (OSError, ValueError):  # No such file, or the quota is "max".
            continue
        if quota > 0:
            return max(1, quota // period)
    return None
