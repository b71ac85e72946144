RELEASE = "1.1.0"


def application(request, respond):
    respond("200 OK", [("Content-Type", "text/plain")])
    return [f"{RELEASE}\n".encode()]
