"""Asks Terraform and Sutler for the same expressions, and compares the answers."""
import json
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import generate

HERE = Path(__file__).resolve().parent
WORK = Path(os.environ["LAB"]) / "differential"
BATCH = 1000
UNKNOWN = "(known after apply)"
ERROR = ["error"]
# The console hides what is sensitive or unknown, so each value is looked at from several sides.
PROBES = ["v", "nonsensitive(v)", "try(nonsensitive(jsonencode(v)), 0)", "issensitive(v)", "nonsensitive(v == null)"]
SIDES = ["type", "value", "revealed", "JSON", "sensitive", "null"]


def probed(expression):
    return f"[for v in [{expression}] : [{', '.join(PROBES)}]][0]"


def prepare():
    WORK.mkdir()
    for name, text in generate.FILES.items():
        (WORK / name).parent.mkdir(exist_ok=True)
        (WORK / name).write_text(text)
    provider = 'terraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}\n'
    unset = [f'variable "{name}" {{ type = {kind} }}\n' for name, kind in generate.UNKNOWNS.items()]
    known = [f'variable "{name}" {{ default = {text} }}\n' for name, text in generate.TEMPLATES.items()]
    (WORK / "main.tf").write_text(provider + "".join(unset + known))


def console(items, question):
    """What the console prints for each item of a list, or None if it fails."""
    rows = "".join(f'"@@", {item},\n' for item in items)
    (WORK / "batch.tf").write_text(f"locals {{\nall = [\n{rows}]\n}}\n")
    done = subprocess.run(["terraform", "console", "-no-color"], cwd=WORK, input=question.encode(), capture_output=True)
    return None if done.returncode or b"Error: " in done.stderr else done.stdout.decode(errors="replace")


def values(items):
    text = console(items, "local.all")
    return text and [part.strip()[:-1] for part in text.rstrip()[:-1].split('\n  "@@",\n')[1:]]


def types(items):
    text = console([f"{{ _type_ = {item} }}" for item in items], "type(local.all)")
    parts = re.sub(r"\s", "", text).split("string,object({_type_:")[1:]
    parts[-1] = parts[-1][:-len("])")]
    return [part[:-len(",}),")] for part in parts]


def halving(ask, items, failed):
    """One expression that crashes Terraform takes its whole batch along, so it is hunted down."""
    answers = ask(items) if items else []
    if answers is not None:
        return answers
    if len(items) == 1:
        return [failed]
    middle = len(items) // 2
    return halving(ask, items[:middle], failed) + halving(ask, items[middle:], failed)


def describe(expressions):
    shown = values([probed(expression) for expression in expressions])
    if shown is None:
        return None
    probes = [re.findall(r"^    ([^\n]*|.*?\n    \S+),$", fold(text), re.M | re.S) for text in shown]
    return [[kind, *sides] for kind, sides in zip(types(expressions), probes, strict=True)]


def fold(text):
    """Moves the lines of heredocs out of the way of the indentation that separates probes."""
    return re.sub(r"<<-(EOT_*)\n.*?\n *\1(?=,?$)", lambda found: re.sub(r"\n *", " ", found[0]), text, flags=re.M | re.S)


def terraform(expressions):
    verdicts = halving(values, [f"can({expression})" for expression in expressions], "false")
    valid = [expression for expression, verdict in zip(expressions, verdicts, strict=True) if verdict != "false"]
    answers = dict(zip(valid, halving(describe, valid, ERROR), strict=True))
    return [answers.get(expression, ERROR) for expression in expressions]


def sutler(expressions):
    variables = [f"{name} = convert(unknown, {kind})" for name, kind in generate.UNKNOWNS.items()]
    variables += [f"{name} = {text}" for name, text in generate.TEMPLATES.items()]
    questions = {"variables": f"{{{', '.join(variables)}}}", "expressions": [probed(one) for one in expressions]}
    (WORK / "questions.json").write_text(json.dumps(questions))
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(HERE / "Evaluate.java")]
    subprocess.run([*java, "questions.json", "answers.json"], cwd=WORK, check=True)
    return json.loads((WORK / "answers.json").read_text())


def plain(answer):
    """Without the layout and spelling in which the two programs differ."""
    kind = re.sub(r"\s|,(?=\s*[]})])", "", answer[0]).replace("=", ":").replace("dynamic", "any")
    return [kind, *(re.sub(r"\n *", " ", side).replace("<<-EOT", "<<EOT") for side in answer[1:])]


def listed_difference(theirs, ours):
    """The name in docs/language.md for the way in which two answers differ, if they do so in a listed way."""
    if ERROR in (theirs, ours) or len(theirs) != len(ours):
        return None
    sides = {side: pair for side, pair in zip(SIDES, zip(theirs, ours)) if pair[0] != pair[1]}
    if sides.keys() <= {"value", "revealed"} and re.search(r"<<EOT.*[\x00-\x08\x0b-\x1f\x7f-\x9f]", theirs[2]):
        return "control characters"
    if sides.items() <= {"sensitive": (UNKNOWN, "true"), "null": (UNKNOWN, "false")}.items():
        return "more is known of an unknown"
    return None


def main():
    if len(sys.argv) > 1:
        expressions = Path(sys.argv[1]).read_text().splitlines()
    else:
        expressions = generate.expressions(int(os.environ.get("SEED", 1)), int(os.environ.get("COUNT", 6000)))
    prepare()
    expected = [answer for at in range(0, len(expressions), BATCH) for answer in terraform(expressions[at:at + BATCH])]
    disagreements = 0
    listed = Counter()
    for expression, theirs, ours in zip(expressions, map(plain, expected), map(plain, sutler(expressions)), strict=True):
        if theirs == ours:
            continue
        if name := listed_difference(theirs, ours):
            listed[name] += 1
        else:
            disagreements += 1
            side = next((at for at, pair in enumerate(zip(theirs, ours)) if pair[0] != pair[1]), 0)
            print(f"{expression}\n  {SIDES[side]}: Terraform {theirs[side]}, Sutler {ours[side]}")
    valid = sum(answer != ERROR for answer in expected)
    print(f"{len(expressions)} expressions, {valid} valid in Terraform, {disagreements} disagreements"
          + "".join(f"; {count} listed as '{name}'" for name, count in listed.items()))
    return disagreements > 0


if __name__ == "__main__":
    sys.exit(main())
