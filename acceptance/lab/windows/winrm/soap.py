"""WS-Management envelopes: a request's headers, checked, and replies and faults."""

import re
import uuid
from xml.etree import ElementTree
from xml.sax.saxutils import escape

SHELL = "http://schemas.microsoft.com/wbem/wsman/1/windows/shell"
TRANSFER = "http://schemas.xmlsoap.org/ws/2004/09/transfer"
ADDRESSING = "http://schemas.xmlsoap.org/ws/2004/08/addressing"
ANONYMOUS = ADDRESSING + "/role/anonymous"
NAMESPACES = {
    "s": "http://www.w3.org/2003/05/soap-envelope",
    "a": ADDRESSING,
    "x": TRANSFER,
    "w": "http://schemas.dmtf.org/wbem/wsman/1/wsman.xsd",
    "p": "http://schemas.microsoft.com/wbem/wsman/1/wsman.xsd",
    "rsp": SHELL,
    "f": "http://schemas.microsoft.com/wbem/wsman/1/wsmanfault",
}
UNDERSTOOD = """a:To a:ReplyTo a:Action a:MessageID w:ResourceURI w:MaxEnvelopeSize w:OperationTimeout w:SelectorSet
w:OptionSet p:OperationID p:SessionId""".split()
SMALLEST_ENVELOPE = 8192
INVALID_PARAMETER = 87


class Fault(Exception):
    def __init__(self, subcode, reason, number=INVALID_PARAMETER, side="Sender"):
        super().__init__(reason)
        self.subcode, self.number, self.side = subcode, number, side

    def envelope(self, relates_to):
        reason = escape(str(self))
        return envelope(
            "http://schemas.dmtf.org/wbem/wsman/1/wsman/fault",
            relates_to,
            f"<s:Fault><s:Code><s:Value>s:{self.side}</s:Value><s:Subcode><s:Value>{self.subcode}</s:Value>"
            f'</s:Subcode></s:Code><s:Reason><s:Text xml:lang="en-US">{reason}</s:Text></s:Reason><s:Detail>'
            f'<f:WSManFault Code="{self.number}" Machine="LAB"><f:Message>{reason}</f:Message></f:WSManFault>'
            "</s:Detail></s:Fault>",
        )


class Request:
    def __init__(self, document):
        try:
            self.root = ElementTree.fromstring(document)
        except ElementTree.ParseError as error:
            raise Fault("w:SchemaValidationError", f"The request is not well-formed XML: {error}") from error
        self.id = self.header("a:MessageID")

    def check(self, largest_envelope):
        understood = {"{%s}%s" % (NAMESPACES[name.split(":")[0]], name.split(":")[1]) for name in UNDERSTOOD}
        for header in self.all("s:Header/*"):
            if header.get("{%s}mustUnderstand" % NAMESPACES["s"]) in ("true", "1") and header.tag not in understood:
                raise Fault("w:UnsupportedFeature", f"{header.tag} is not understood.", side="MustUnderstand")
        self.header("a:To")
        if self.header("a:ReplyTo/a:Address") != ANONYMOUS:
            raise Fault("w:UnsupportedFeature", "Replies go only to the anonymous address.")
        if self.header("w:ResourceURI").lower() != SHELL + "/cmd":
            raise Fault("a:DestinationUnreachable", "The resource URI is not that of the cmd shell.")
        self.action = self.header("a:Action")
        self.timeout = seconds(self.header("w:OperationTimeout", "PT60S"))
        size = self.header("w:MaxEnvelopeSize", str(largest_envelope))
        if not size.isdecimal() or int(size) < SMALLEST_ENVELOPE:
            raise Fault("w:EncodingLimit", f"MaxEnvelopeSize must be at least {SMALLEST_ENVELOPE}.")
        self.largest_reply = min(int(size), largest_envelope)

    def header(self, path, default=None):
        text = self.root.findtext("s:Header/" + path, "", NAMESPACES).strip() or default
        if text is None:
            raise Fault("a:MessageInformationHeaderRequired", f"The request has no {path} header.")
        return text

    def all(self, path):
        return self.root.findall(path, NAMESPACES)

    def body(self, path):
        found = self.all("s:Body/" + path)
        if not found:
            raise Fault("w:SchemaValidationError", f"The request's body has no {path}.")
        return found[0]

    def reply(self, body):
        return envelope(self.action + "Response", self.id, body)


def seconds(duration):
    match = re.fullmatch(r"P(?=.)(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?", duration)
    if not match:
        raise Fault("a:InvalidMessageInformationHeader", f"{duration} is not a duration.")
    return sum(float(count or 0) * unit for count, unit in zip(match.groups(), (86400, 3600, 60, 1)))


def new_id():
    return str(uuid.uuid4()).upper()


def envelope(action, relates_to, body):
    declarations = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMESPACES.items())
    relation = f"<a:RelatesTo>{escape(relates_to)}</a:RelatesTo>" if relates_to else ""
    return (
        f'<s:Envelope xml:lang="en-US" {declarations}><s:Header><a:Action>{action}</a:Action>'
        f"<a:MessageID>uuid:{new_id()}</a:MessageID><a:To>{ANONYMOUS}</a:To>{relation}</s:Header>"
        f"<s:Body>{body}</s:Body></s:Envelope>"
    ).encode()
