"""Timing how long a running app takes to show things, on the clock and on the processor. Linux only."""

import statistics
from pathlib import Path


def stopwatch(terminal, samples):
    """Two ways to send keys: timed under a name until some text is shown, and untimed."""

    def timed(name, keys, shown):
        worked, sent = processor_seconds(), terminal.send(keys)
        samples[name].append((terminal.wait_for(shown) - sent, processor_seconds() - worked))
        terminal.idle(0.4)

    def untimed(*keys):
        for each in keys:
            terminal.send(each)
            terminal.idle(0.5)

    def processor_seconds():
        return int(Path(f"/proc/{terminal.process.pid}/schedstat").read_text().split()[0]) / 1e9

    return timed, untimed


def print_medians(samples, heading=""):
    print(f"| {heading} | On screen | Processor |\n|---|---|---|")
    for name, pairs in samples.items():
        wall, work = (1000 * statistics.median(each) for each in zip(*pairs, strict=True))
        print(f"| {name} | {wall:.0f} ms | {work:.0f} ms |")
