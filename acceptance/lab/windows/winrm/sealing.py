"""Messages sealed with an NTLM session's key: [MS-WSMV]'s multipart/encrypted."""

import re
import struct

from spnego.exceptions import SpnegoError

PROTOCOL = "application/HTTP-SPNEGO-session-encrypted"
CONTENT_TYPE = f'multipart/encrypted;protocol="{PROTOCOL}";boundary="Encrypted Boundary"'
MESSAGE = re.compile(
    rb"--Encrypted Boundary\r\n\t?Content-Type: " + PROTOCOL.encode() + rb"\r\n"
    rb"\t?OriginalContent: type=application/soap\+xml;charset=(?i:UTF-8);Length=(\d+)\r\n"
    rb"--Encrypted Boundary\r\n\t?Content-Type: application/octet-stream\r\n"
    rb"\x10\0\0\0(.{16})(.*)--Encrypted Boundary--\r\n",
    re.DOTALL,
)


def unseal(context, content_type, body):
    match = MESSAGE.fullmatch(body)
    if not match or content_type.replace("; ", ";") != CONTENT_TYPE or int(match[1]) != len(match[3]):
        raise ValueError("not a well-formed encrypted message")
    try:
        return context.unwrap_winrm(match[2], match[3])
    except SpnegoError as error:
        raise ValueError(str(error)) from error


def seal(context, document):
    signature, data, _ = context.wrap_winrm(document)
    # With tabs: pywinrm, which is used against real Windows, reads no reply without them.
    head = (
        f"--Encrypted Boundary\r\n\tContent-Type: {PROTOCOL}\r\n"
        f"\tOriginalContent: type=application/soap+xml;charset=UTF-8;Length={len(document)}\r\n"
        "--Encrypted Boundary\r\n\tContent-Type: application/octet-stream\r\n"
    )
    return head.encode() + struct.pack("<I", len(signature)) + signature + data + b"--Encrypted Boundary--\r\n"
