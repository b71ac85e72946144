import os

RELEASE = "1.2.0"


def application(request, respond):
    # The fault: no host has this setting, so the release starts well and then fails each request.
    greeting = os.environ["WEB_GREETING"]
    respond("200 OK", [("Content-Type", "text/plain")])
    return [f"{RELEASE} {greeting}\n".encode()]
