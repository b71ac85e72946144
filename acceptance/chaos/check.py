"""Judges the evidence that a chaos run left in the current folder.   usage: check.py INSTANCES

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

STEPS = (1, 2, 3, 4)
Entry = collections.namedtuple("Entry", "what instance step lines time", defaults=(0, 0.0))


@dataclasses.dataclass
class Evidence:
    instances: range
    ledger: list  # what the steps themselves noted, in the order in which it happened
    printed: list  # (instance, step, number) for each line in the run's log
    arrivals: list  # the events as Kafka holds them, with repeats
    ready: list
    leftovers: list
    exit_status: int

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


def read(instances):
    resources = json.loads(pathlib.Path("state.json").read_text())["values"]["root_module"]["resources"]
    printed = (re.search(r"line (\d+) (\d+) (\d+)$", line) for line in lines("log.txt"))
    return Evidence(
        instances=range(instances),
        ledger=[Entry(what, *map(json.loads, rest)) for what, *rest in map(str.split, lines("ledger"))],
        printed=[tuple(map(int, match.groups())) for match in printed if match],
        arrivals=[json.loads(line) for line in lines("events.jsonl")],
        ready=[resource["address"] for resource in resources if not resource.get("tainted")],
        leftovers=lines("leftovers.txt"),
        exit_status=int(lines("exit.txt")[0]),
    )


def address(instance):
    return f"terraform_data.vm[{instance}]"


def run_succeeded(evidence):
    if evidence.exit_status != 0:
        yield f"the command line exited with {evidence.exit_status}"
    for instance in evidence.instances:
        if address(instance) not in evidence.ready:
            yield f"{address(instance)} is not ready"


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
        told[event.get("subject", "the run")].append(event["type"].removeprefix("sutler."))
    life = ["resource.created", *["step.started", "step.succeeded"] * len(STEPS), "resource.provisioned"]
    expected = {address(instance): life for instance in evidence.instances}
    expected["the run"] = ["run.started", "run.completed"]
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
    ("the run succeeded", run_succeeded, lambda e: e.ready.pop()),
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


def report(evidence):
    waits = collections.defaultdict(list)
    for kind, seconds in map(str.split, lines("faults.txt")):
        waits[kind].append(float(seconds))
    print("seconds from a fault's end until the run had caught up:")
    for kind, seconds in sorted(waits.items()):
        print(f"  {kind:16}{len(seconds):3} times, median {statistics.median(seconds):4.1f}, most {max(seconds):4.1f}")
    events = len(evidence.events())
    print(f"{len(evidence.printed)} lines of output, {events} events, {len(evidence.arrivals) - events} repeats")


def main():
    evidence = read(int(sys.argv[1]))
    report(evidence)
    verdicts = [passes(*check, evidence) for check in CHECKS]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
