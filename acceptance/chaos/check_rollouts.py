"""Judges the evidence that a chaos run's rollouts left in the current folder.   usage: check_rollouts.py RUNS

RUNS counts the applies of both parts. As in check.py, each check must also notice a damaged copy of the evidence.
"""

import collections
import dataclasses
import itertools
import json
import pathlib
import sys

from check import events_in_sequence, lines, nothing_left, passes, report_faults

ROLLOUT_OF = {"app": "terraform_data.app", "machine": "machines", "setup": "machines"}
APPS, MACHINES = ROLLOUT_OF["app"], ROLLOUT_OF["machine"]
RESTART, CHECK = 3, 4
Note = collections.namedtuple("Note", "what release block key step")


@dataclasses.dataclass
class Expected:
    """What one apply of fleet/main.tf must do, given the failures that fleet/step.sh makes."""

    batches: dict  # rollout: the keys of each batch that runs
    attempts: dict  # (rollout, key): "block.step", in order, with "!" if the attempt fails
    uploads: list  # the apps that get the release's file
    failures: list  # how many apps have failed by the end of each batch
    owed: dict = dataclasses.field(default_factory=dict)  # app: the steps that it owes afterwards
    left: list = dataclasses.field(default_factory=list)  # the apps that the rollout does not reach


RERUN = "app.restart app.check"
CREATION = Expected(
    batches={APPS: [[0, 1, 2, 3, 4, 5]], MACHINES: [[0, 1, 2]]},
    attempts={(APPS, key): f"app.install {RERUN}" for key in range(6)}
    | {(MACHINES, key): "machine.boot setup.join" for key in range(3)},
    uploads=[0, 1, 2, 3, 4, 5],
    failures=[0],
)
# One failure is allowed, so a rollout that counted app 1 twice, or app 2 at all, would stop a batch early.
RELEASE = Expected(
    batches={APPS: [[0], [1, 2], [3, 4]], MACHINES: [[0], [1], [2]]},
    attempts={
        (APPS, 0): RERUN,
        (APPS, 1): "app.restart app.check! app.check!",
        (APPS, 2): "app.restart app.check! app.check",
        (APPS, 3): "app.restart!",
        (APPS, 4): RERUN,
    }
    | {(MACHINES, key): "setup.drain machine.halt machine.boot setup.join" for key in range(3)},
    uploads=[0, 1, 2, 3, 4],
    failures=[0, 1, 2],
    owed={1: [CHECK], 3: [RESTART, CHECK]},
    left=[5],
)
SEQUEL = Expected(
    batches={APPS: [[1], [3, 5]]},
    attempts={(APPS, 1): "app.check", (APPS, 3): RERUN, (APPS, 5): RERUN},
    uploads=[5],
    failures=[0, 0],
)


@dataclasses.dataclass
class Apply:
    number: int
    ledger: list  # what the steps themselves noted, in the order in which it happened
    exit_status: int
    instances: list  # as `status -json` had them afterwards
    cmdb: list  # (address, instance id, status) afterwards
    events: list

    @property
    def release(self):
        return self.number // 2

    @property
    def expected(self):
        return CREATION if self.number == 1 else (RELEASE, SEQUEL)[self.number % 2]

    def told(self, prefix):
        """(the rest of its type, the event) for each event whose type starts so."""
        prefix = f"sutler.{prefix}"
        return [(e["type"].removeprefix(prefix), e) for e in self.events if e["type"].startswith(prefix)]


@dataclasses.dataclass
class Evidence:
    applies: list
    first_arrivals: list
    runs: int
    workflows: list  # (id, type, status) for each that Temporal has
    open_runs: list
    leftovers: list

    def events(self):
        return self.first_arrivals


def read(runs):
    first = {}
    for event in map(json.loads, lines("events.jsonl")):
        if event["data"]["stack"] == "fleet":
            first.setdefault(event["id"], event)
    applies = []
    for what, name in map(str.split, lines("fleet-ledger")):
        if what == "apply":
            status = json.loads(pathlib.Path(f"applies/{name}.status").read_text())
            exit_status = int(lines(f"applies/{name}.exit")[0])
            cmdb = [tuple(line.split()) for line in lines(f"applies/{name}.cmdb")]
            events = [event for event in first.values() if event["data"]["runId"] == status["run"]["id"]]
            applies.append(Apply(int(name), [], exit_status, status["instances"], cmdb, events))
        else:
            release, block, key, step, _ = name.split(".")
            applies[-1].ledger.append(Note(what, int(release), block, int(key), step))
    workflows = [tuple(line.split("\t")) for line in lines("workflows.txt")]
    return Evidence(applies, list(first.values()), runs, workflows, lines("open-runs.txt"), lines("leftovers.txt"))


def address(block, key):
    return f"terraform_data.{block}[{key}]"


def grouped(pairs):
    groups = collections.defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def differences(found, expected):
    for key in sorted(found.keys() | expected.keys()):
        if found.get(key) != expected.get(key):
            yield f"{key} has {found.get(key)}, not {expected.get(key)}"


def attempts_ran_once(apply):
    expected = collections.defaultdict(list)
    for (rollout, key), attempts in apply.expected.attempts.items():
        for attempt in attempts.split():
            block, step = attempt.rstrip("!").split(".")
            # A hook has the values of the instance that goes.
            release = apply.release - (step in ("drain", "halt"))
            outcome = "failed" if attempt.endswith("!") else "succeeded"
            expected[rollout, key] += [Note(what, release, block, key, step) for what in ("begin", outcome)]
    yield from differences(grouped(((ROLLOUT_OF[note.block], note.key), note) for note in apply.ledger), expected)


def batches_in_order(apply):
    for rollout, batches in apply.expected.batches.items():
        number_of = {key: number for number, keys in enumerate(batches, start=1) for key in keys}
        at_work = (number_of.get(note.key) for note in apply.ledger if ROLLOUT_OF[note.block] == rollout)
        turns = [number for number, _ in itertools.groupby(at_work)]
        if turns != list(range(1, len(batches) + 1)):
            yield f"the batches of {rollout} were at work in the order {turns}"


def owed_and_never_tainted(apply):
    found = {i["address"]: (i["status"], [s["step"] for s in i["steps"] if s.get("owed")]) for i in apply.instances}
    expected = {address(block, key): ("ready", []) for block in ROLLOUT_OF for key in range(6 if block == "app" else 3)}
    expected |= {address("app", key): ("outdated", steps) for key, steps in apply.expected.owed.items()}
    yield from differences(found, expected)
    yield from (f"{event['subject']} was announced as tainted" for _, event in apply.told("resource.tainted"))
    if apply.exit_status != (1 if apply.expected.owed else 0):
        yield f"the command line exited with {apply.exit_status}"


def failures_counted_once(apply):
    expected = collections.defaultdict(list)
    for rollout, batches in apply.expected.batches.items():
        failures = [0, *(apply.expected.failures if rollout == APPS else [0] * len(batches))]
        for number in range(1, len(batches) + 1):
            expected[rollout] += [("batch_started", number, failures[number - 1])]
            expected[rollout] += [("batch_completed", number, failures[number])]
    if apply.expected.left:
        expected[APPS].append(("stopped", len(apply.expected.failures), apply.expected.failures[-1]))
    told = ((what, event["data"]) for what, event in apply.told("rollout."))
    yield from differences(grouped((d["rollout"], (what, d["batch"], d["failures"])) for what, d in told), expected)
    for _, event in apply.told("rollout.stopped"):
        if event["data"]["leftMembers"] != [address("app", key) for key in apply.expected.left]:
            yield f"the stop leaves {event['data']['leftMembers']}"


def attempts_announced_once(apply):
    words = {"started": "begin", "retrying": "failed"}
    told = grouped(
        ((event["subject"], event["data"]["provisioner"]), words.get(what, what)) for what, event in apply.told("step.")
    )
    noted = grouped(((address(note.block, note.key), "remote-exec"), note.what) for note in apply.ledger)
    uploads = {(address("app", key), "file"): ["begin", "succeeded"] for key in apply.expected.uploads}
    yield from differences(told, noted | uploads)


def changes_announced_once(apply):
    created = ["created", "provisioned"] if apply.number == 1 else ["provisioned"]
    replaced = created if apply.number == 1 else ["destroyed", "created", "provisioned"]
    expected = {}
    for rollout, key in apply.expected.attempts:
        if rollout == APPS:
            expected[address("app", key)] = ["outdated"] if key in apply.expected.owed else created
        else:
            expected |= {address(block, key): replaced for block in ("machine", "setup")}
    yield from differences(grouped((event["subject"], what) for what, event in apply.told("resource.")), expected)
    ends = [what for what, _ in apply.told("run.")]
    if ends != ["started", "failed" if apply.expected.owed else "completed"]:
        yield f"the run has {ends}"


def cmdb_agrees(apply):
    state = grouped((i["address"], (i["instanceId"], i["status"])) for i in apply.instances)
    yield from differences(grouped((row[0], row[1:]) for row in apply.cmdb), state)


def nothing_open(evidence):
    yield from (f"the store has {run} open" for run in evidence.open_runs)
    ended = ("COMPLETED", "FAILED")
    yield from (f"{name} is {status}" for name, _, status in evidence.workflows if status not in ended)
    applies = {name for name, kind, _ in evidence.workflows if kind == "Apply"}
    if len(applies) != evidence.runs:
        yield f"Temporal lists {len(applies)} of the {evidence.runs} runs"


def of_each_apply(title, check, damage):
    """The damage is done to the first apply that was struck."""

    def check_all(evidence):
        for apply in evidence.applies:
            yield from (f"apply {apply.number}: {problem}" for problem in check(apply))

    return title, check_all, lambda evidence: damage(evidence.applies[1])


def repeat_first_note(apply):
    apply.ledger.append(apply.ledger[0])


def repeat_first(prefix):
    return lambda apply: apply.events.append(apply.told(prefix)[0][1])


CHECKS = (
    of_each_apply("each attempt ran once, and each owed step ran", attempts_ran_once, repeat_first_note),
    of_each_apply("one batch was at work at a time, in order", batches_in_order, repeat_first_note),
    of_each_apply(
        "failed reruns stayed owed, and tainted nothing",
        owed_and_never_tainted,
        lambda a: a.instances[0].update(status="tainted"),
    ),
    of_each_apply("each batch and failure was counted once", failures_counted_once, repeat_first("rollout.")),
    of_each_apply("each attempt was announced once", attempts_announced_once, repeat_first("step.")),
    of_each_apply("each change was announced once", changes_announced_once, repeat_first("resource.")),
    of_each_apply("the CMDB agrees with the state", cmdb_agrees, lambda a: a.cmdb.pop()),
    ("events arrived in sequence", events_in_sequence, lambda e: e.first_arrivals.pop(1)),
    ("no run or workflow is left open", nothing_open, lambda e: e.workflows.append(("a workflow", "", "RUNNING"))),
    ("nothing is left behind", nothing_left, lambda e: e.leftovers.append("a folder")),
)


def main():
    evidence = read(int(sys.argv[1]))
    report_faults()
    attempts = sum(note.what == "begin" for apply in evidence.applies for note in apply.ledger)
    batches = sum(len(apply.told("rollout.batch_started")) for apply in evidence.applies)
    print(f"{len(evidence.applies)} runs, {batches} batches, {attempts} attempts, {len(evidence.events())} events")
    verdicts = [passes(*check, evidence) for check in CHECKS]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
