"""Judges the evidence that a chaos run left in the current folder.   usage: check.py INSTANCES RUNS

Each check is also given a damaged copy of the evidence, and fails unless it notices the damage.
"""

import collections
import copy
import dataclasses
import datetime
import json
import pathlib
import re
import statistics
import sys

STEPS = (1, 2, 3, 4, 5)
Entry = collections.namedtuple("Entry", "what instance step lines time", defaults=(0, 0.0))


@dataclasses.dataclass
class Evidence:
    instances: range
    runs: int
    ledger: list  # what the steps themselves noted, in the order in which it happened
    printed: list  # (instance, step, number) for each line in the runs' logs
    arrivals: list  # the events as Kafka holds them, with repeats
    ready: list
    leftovers: list
    exit_statuses: list
    workflows: list  # (id, type, status) for each that Temporal has
    open_runs: list  # those that the store has not closed

    def events(self, *types):
        """First arrivals; only those of the given types, if any are given."""
        first = {}
        for event in self.arrivals:
            first.setdefault(event["id"], event)
        return [e for e in first.values() if not types or e["type"].removeprefix("sutler.") in types]

    def ends(self):
        return [entry for entry in self.ledger if entry.what == "end"]


def lines(name):
    return pathlib.Path(name).read_text().splitlines()


def read(instances, runs):
    resources = json.loads(pathlib.Path("state.json").read_text())["values"]["root_module"]["resources"]
    printed = (re.search(r"line (\d+) (\d+) (\d+)$", line) for line in lines("log.txt"))
    return Evidence(
        instances=range(instances),
        runs=runs,
        ledger=[Entry(what, *map(json.loads, rest)) for what, *rest in map(str.split, lines("ledger"))],
        printed=[tuple(map(int, match.groups())) for match in printed if match],
        arrivals=[json.loads(line) for line in lines("events.jsonl")],
        ready=[resource["address"] for resource in resources if not resource.get("tainted")],
        leftovers=lines("leftovers.txt"),
        exit_statuses=[int(line) for line in lines("exit.txt")],
        workflows=[tuple(line.split("\t")) for line in lines("workflows.txt")],
        open_runs=lines("open-runs.txt"),
    )


def address(instance):
    return f"terraform_data.vm[{instance}]"


def runs_succeeded(evidence):
    if evidence.exit_statuses != [0] * evidence.runs:
        yield f"the command line exited with {evidence.exit_statuses}"
    for instance in evidence.instances:
        if address(instance) not in evidence.ready:
            yield f"{address(instance)} is not ready"


def nothing_open(evidence):
    yield from (f"the store has {run} open" for run in evidence.open_runs)
    yield from (f"{name} is {status}" for name, _, status in evidence.workflows if status != "COMPLETED")
    applies = {name for name, kind, _ in evidence.workflows if kind == "Apply"}
    if len(applies) != evidence.runs:
        yield f"Temporal lists {len(applies)} of the {evidence.runs} runs"


def steps_ran_once_in_order(evidence):
    expected = [(what, step) for step in STEPS for what in ("begin", "end")]
    for instance in evidence.instances:
        noted = [(entry.what, entry.step) for entry in evidence.ledger if entry.instance == instance]
        if noted != expected:
            yield f"{address(instance)} noted {noted}"


def none_ready_too_soon(evidence):
    done = {address(end.instance): end.time for end in evidence.ends() if end.step == STEPS[-1]}
    for event in evidence.events("resource.provisioned"):
        announced = datetime.datetime.fromisoformat(event["time"]).timestamp()
        # An event's time may be cut to the millisecond.
        if announced + 0.001 < done.get(event["subject"], float("inf")):
            yield f"{event['subject']} was announced before its last step had ended"


def events_in_sequence(evidence):
    for place, event in enumerate(evidence.events(), start=1):
        if event["data"]["sequence"] != place:
            yield f"arrival {place} has the sequence {event['data']['sequence']}"
            return


def each_change_announced_once(evidence):
    told = collections.defaultdict(list)
    for event in evidence.events():
        told[event.get("subject", "the runs")].append(event["type"].removeprefix("sutler."))
    life = ["resource.created", *["step.started", "step.succeeded"] * len(STEPS), "resource.provisioned"]
    expected = {address(instance): life for instance in evidence.instances}
    expected["the runs"] = ["run.started", "run.completed"] * evidence.runs
    for subject in sorted(expected.keys() | told.keys()):
        if told[subject] != expected.get(subject):
            yield f"{subject} has {told[subject]}"


def output_whole(evidence):
    logged = collections.defaultdict(list)
    for instance, step, number in evidence.printed:
        logged[instance, step].append(number)
    for end in evidence.ends():
        numbers = logged[end.instance, end.step]
        if numbers != list(range(1, end.lines + 1)):
            yield f"step {end.step} of {address(end.instance)} printed 1 to {end.lines}; the log has {numbers}"


def nothing_left(evidence):
    yield from evidence.leftovers


def drop_event(evidence, event):
    evidence.arrivals = [other for other in evidence.arrivals if other["id"] != event["id"]]


CHECKS = (
    ("the runs succeeded", runs_succeeded, lambda e: e.ready.pop()),
    ("no run or workflow is left open", nothing_open, lambda e: e.workflows.append(("a workflow", "", "RUNNING"))),
    ("each step ran once, in order", steps_ran_once_in_order, lambda e: e.ledger.append(e.ledger[0])),
    ("no instance was ready too soon", none_ready_too_soon, lambda e: e.ledger.pop()),
    ("events arrived in sequence", events_in_sequence, lambda e: drop_event(e, e.events()[1])),
    ("each change was announced once", each_change_announced_once, lambda e: drop_event(e, e.events()[-1])),
    ("the log has no gap or repeat", output_whole, lambda e: e.printed.append(e.printed[0])),
    ("nothing is left behind", nothing_left, lambda e: e.leftovers.append("a folder")),
)


def passes(title, check, damage, evidence):
    problems = list(check(evidence))
    if not problems:
        damaged = copy.deepcopy(evidence)
        damage(damaged)
        if not list(check(damaged)):
            problems = ["the check passes damaged evidence too"]
    print("FAIL " if problems else "ok   ", title)
    for problem in problems[:10]:
        print("     ", problem[:400])
    return not problems


def report_faults():
    waits = collections.defaultdict(list)
    moments = collections.Counter()
    for kind, moment, seconds in map(str.split, lines("faults.txt")):
        waits[kind].append(float(seconds))
        moments[moment] += 1
    print("faults by moment:", ", ".join(f"{moment} {count}" for moment, count in moments.items()))
    print("seconds from a fault until the run had caught up:")
    for kind, seconds in sorted(waits.items()):
        print(f"  {kind:16}{len(seconds):3} times, median {statistics.median(seconds):4.1f}, most {max(seconds):4.1f}")


def report(evidence):
    report_faults()
    events = len(evidence.events())
    print(f"{evidence.runs} runs, {len(evidence.ends())} steps, ", end="")
    print(f"{len(evidence.printed)} lines of output, {events} events, {len(evidence.arrivals) - events} repeats")


def main():
    evidence = read(*map(int, sys.argv[1:]))
    report(evidence)
    verdicts = [passes(*check, evidence) for check in CHECKS]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
