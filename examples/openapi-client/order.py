"""Orders a disk with one token, and reviews and approves its plan with another.

usage: order.py ORDER GIGABYTES
"""

import json
import os
import sys
import time
from urllib.parse import urlsplit

import sutler_api as sutler

LARGEST_DISK = 100


def connect(variable):
    url = os.environ["SUTLER_URL"]
    # A generated client sends its token wherever it is told to.
    if urlsplit(url).scheme != "https" and urlsplit(url).hostname not in ("127.0.0.1", "::1", "localhost"):
        sys.exit("SUTLER_URL must begin with https://, unless it is on this machine.")
    return sutler.ApiClient(sutler.Configuration(host=url, access_token=os.environ[variable]))


def await_phase(runs, order, *phases):
    while (run := runs.get_run(order)).phase not in phases:
        time.sleep(0.5)
    return run


def review(runs, run):
    changes = runs.get_plan(run.id).get("resource_changes", [])
    for each in changes:
        print("Planned:", *each["change"]["actions"], each["address"])
    # The digest ties the answer to the plan that was read.
    if all(each["change"]["after"] and each["change"]["after"]["input"] <= LARGEST_DISK for each in changes):
        runs.approve_run(run.id, answer=sutler.Answer(plan_digest=run.plan_digest, reason="Within the quota"))
    else:
        runs.reject_run(run.id, answer=sutler.Answer(plan_digest=run.plan_digest, reason="Over the quota"))


def main(order, size):
    portal, reviewer = connect("PORTAL_TOKEN"), connect("REVIEWER_TOKEN")
    runs = sutler.RunsApi(portal)
    print("The entry needs:", *sutler.CatalogApi(portal).get_catalog_entry("disk").variables["required"])

    # The order is the run's id, so placing it again makes no second disk.
    request = sutler.RunOrder(
        kind="apply", stack=order, source=sutler.Source(catalog="disk"), variables={"size": size}, approval="always"
    )
    runs.put_run(order, request)
    run = await_phase(runs, order, "awaiting_approval", "applying", "ended")
    if run.phase == "awaiting_approval":
        review(sutler.RunsApi(reviewer), run)

    print(runs.get_log(order, follow=True), end="")
    run = await_phase(runs, order, "ended")
    print(f"{order}, ordered by {run.actor}: {run.result.status.value}")
    if run.result.status != "succeeded":
        sys.exit(run.error or 1)
    for name, output in sutler.StacksApi(portal).get_outputs(order).items():
        print(name, "=", "(sensitive value)" if output.sensitive else output.value)


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal():
        sys.exit(__doc__)
    try:
        main(sys.argv[1], int(sys.argv[2]))
    except sutler.ApiException as refusal:
        sys.exit(f"Sutler answered {refusal.status}: {json.loads(refusal.body)['detail']}")
