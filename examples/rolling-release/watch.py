"""Keeps sending requests to each host, and prints a row whenever an answer changes. Ends when no host answers.

usage: sutler output -json urls | watch.py
"""

import http.client
import json
import sys
import time
import urllib.error
import urllib.request

DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(url):
    try:
        with DIRECT.open(url, timeout=60) as response:
            return response.read().decode().strip()
    except urllib.error.HTTPError as error:
        return str(error.code)
    except (OSError, http.client.HTTPException):
        return "down"


def main():
    urls = json.load(sys.stdin)
    shown = []
    while set(shown) != {"down"}:
        # Against the rollout's direction, so a row shows two batches down only if they were down together.
        row = [ask(url) for url in reversed(urls)][::-1]
        if row != shown:
            print(*(f"{answer:5}" for answer in row), flush=True)
            shown = row
        time.sleep(0.2)


if __name__ == "__main__":
    main()
