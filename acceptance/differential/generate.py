"""Expressions drawn from grammar.txt, and the variables and files that they refer to."""
import random
import re
from pathlib import Path

UNKNOWNS = {
    "string": "string", "number": "number", "bool": "bool", "any": "any", "list": "list(string)",
    "set": "set(string)", "map": "map(string)", "object": "object({a = string, b = number})",
    "tuple": "tuple([string, number])",
}
SAMPLES = {
    "string": '"a"', "number": "0", "bool": "true", "any": '"a"', "list": 'tolist(["a"])', "set": 'toset(["a"])',
    "map": 'tomap({a = "a"})', "object": '{a = "a", b = 0}', "tuple": '["a", 0]',
}
TEMPLATES = {"greeting": '"Hello, $${a}!"', "lone": '"$${a}"', "loop": '"%%{ for x in [] }$${b}%%{ endfor }$${a}"'}
FILES = {
    "a.txt": "héllo\n", "files/b.txt": "", "files/c.json": '{"a": [1]}\r\n',
    "list.tftpl": "%{ for i, x in a ~}\n${i}: ${x}\n%{ endfor ~}\n",
}
DEPTH = 3


def read_grammar():
    """Each rule's forms. Those before its ':' line are the ones used once the depth is spent."""
    rules = {}
    for section in re.split(r"^== ", (Path(__file__).parent / "grammar.txt").read_text(), flags=re.M)[1:]:
        name, _, body = section.partition("\n")
        leaves, _, branches = body.partition("\n:\n")
        rules[name] = [[form for line in part.splitlines() if line for form in line.split(" ¦ ")] for part in (leaves, branches)]
    return rules


def expressions(seed, count):
    chance = random.Random(seed)
    rules = read_grammar()

    def fill(form, depth):
        return re.sub(r"‹(\w+)›", lambda hole: draw(hole[1], depth), form).replace("↵", "\n")

    def draw(rule, depth):
        leaves, branches = rules[rule]
        if branches and chance.random() < depth / 4:
            return fill(chance.choice(branches), depth - 1)
        form = fill(chance.choice(leaves), depth)
        if rule in rules["unknown"][0] and chance.random() < 0.12:
            return chance.choice([f"sensitive({form})", f"sensitive({form})", f"var.{rule}", f"var.{rule}", "var.any"])
        return form

    # Every form takes its turn at the top, so none is left out by chance.
    forms = [form for _, branches in rules.values() for form in branches]
    found = {}
    for turn in range(20 * count):
        found[fill(forms[turn % len(forms)], chance.randrange(DEPTH))] = None
        if len(found) == count:
            break
    return list(found)
