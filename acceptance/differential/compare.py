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
FAILS = "Terraform fails"
FORGETS = "Terraform forgets that an unknown is sensitive"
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
    return re.sub(r"<<-(EOT_*)\n.*?\n *\1(?=,?$| = )", lambda found: re.sub(r"\n *", " ", found[0]), text, flags=re.M | re.S)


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


def once_known(expression):
    """With a value in the place of each unknown variable."""
    return re.sub(r"var\.(\w+)", lambda found: generate.SAMPLES.get(found[1], found[0]), expression)


def allowed_difference(expression, theirs, ours):
    """Names the failure or leak of Terraform's that excuses a difference, as docs/reference/language.md lists them."""
    if len(ours) != len(SIDES):
        return None
    if len(theirs) != len(SIDES):
        return FAILS if theirs == ERROR else None
    sides = {side: pair for side, pair in zip(SIDES, zip(theirs, ours, strict=True)) if pair[0] != pair[1]}
    if sides.keys() <= {"value", "revealed"} and re.search(r"<<EOT.*[\x00-\x08\x0b-\x1f\x7f-\x9f]", theirs[2]):
        return "Terraform prints control characters"
    if sides.keys() <= {"value", "sensitive"} and ours[SIDES.index("sensitive")] == "true":
        # Terraform itself must call the value sensitive once it is known, unless it fails by then.
        later = terraform([once_known(expression)])[0]
        if later == ERROR or later[SIDES.index("sensitive")] == "true":
            return FORGETS
    if "issensitive(" in expression and theirs[1] == UNKNOWN and plain(terraform([once_known(expression)])[0]) == ours:
        return FORGETS
    return None


def main():
    if len(sys.argv) > 1:
        expressions = Path(sys.argv[1]).read_text().splitlines()
    else:
        expressions = generate.expressions(int(os.environ.get("SEED", 1)), int(os.environ.get("COUNT", 6000)))
    prepare()
    expected = [answer for at in range(0, len(expressions), BATCH) for answer in terraform(expressions[at:at + BATCH])]
    counts = Counter()
    for expression, theirs, ours in zip(expressions, map(plain, expected), map(plain, sutler(expressions)), strict=True):
        if theirs == ours:
            continue
        name = allowed_difference(expression, theirs, ours)
        counts[name] += 1
        if name in (None, FAILS):
            side = next((at for at, pair in enumerate(zip(theirs, ours)) if pair[0] != pair[1]), 0)
            print(f"{'allowed: ' if name else ''}{expression}\n  {SIDES[side]}: Terraform {theirs[side]}, Sutler {ours[side]}")
    disagreements = counts.pop(None, 0)
    valid = sum(answer != ERROR for answer in expected)
    print(f"{len(expressions)} expressions, {valid} valid in Terraform, {disagreements} disagreements"
          + "".join(f"; {count} where {name}" for name, count in counts.items()))
    return disagreements > 0


if __name__ == "__main__":
    sys.exit(main())
