"""Time and memory of two callables, measured turn about so that drift affects both alike."""

import time
import tracemalloc


def seconds(*functions, budget=1.5):
    """The best time of each function, over as many rounds as fit the budget."""
    best, start, rounds = [float("inf")] * len(functions), time.perf_counter(), 0
    while (spent := time.perf_counter() - start) < budget or (rounds < 3 and spent < 10 * budget):
        for index, function in enumerate(functions):
            turn = time.perf_counter()
            while (before := time.perf_counter()) - turn < 0.02:
                function()
                best[index] = min(best[index], time.perf_counter() - before)
        rounds += 1
    return best


def peak_bytes(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(value):
    unit, scale = next(pair for pair in (("s", 1), ("ms", 1e3), ("µs", 1e6)) if value * pair[1] >= 1 or pair[1] == 1e6)
    return f"{figure(value * scale)} {unit}"


def figure(value):
    return f"{value:,.0f}" if value >= 10 else f"{value:.1f}"


def compared(job, peer, ours, theirs, *, our_items=1, their_items=1):
    """A table row. Times are per item, so that a slow peer can be given a part of the batch."""
    our_time, their_time = seconds(ours, theirs)
    our_time, their_time = our_time / our_items, their_time / their_items
    return {
        "Job": job,
        "Peer": peer,
        "Ours": duration(our_time),
        "Peer's": duration(their_time),
        "Ratio": f"**{figure(their_time / our_time)}×**",
        "Peak MB, ours / peer's": f"{figure(peak_bytes(ours) / 1e6)} / {figure(peak_bytes(theirs) / 1e6)}",
    }
