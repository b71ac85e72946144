package dev.sutler.provisioner.winrm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;

/**
 * A request of the remote shell protocol, [MS-WSMV] 3.1.4.
 *
 * @param operationTimeout how long the host may take before it answers that time ran out
 * @param headers those beyond what every request has, as XML
 * @param body as XML
 */
record SoapRequest(String action, Duration operationTimeout, String headers, String body) {
  /** The default limit of the oldest hosts, in bytes. */
  static final int LARGEST = 153_600;

  /** The most input in one request: as Base64, it leaves room for the rest. */
  static final int LARGEST_INPUT = 96 * 1024;

  static final String SOAP = "http://www.w3.org/2003/05/soap-envelope";
  static final String WSMAN = "http://schemas.dmtf.org/wbem/wsman/1/wsman.xsd";
  static final String SHELL = "http://schemas.microsoft.com/wbem/wsman/1/windows/shell";

  private static final String ADDRESSING = "http://schemas.xmlsoap.org/ws/2004/08/addressing";
  private static final String TRANSFER = "http://schemas.xmlsoap.org/ws/2004/09/transfer";

  /** A host's default MaxTimeoutms. A user's first login makes a profile, which takes a while. */
  private static final Duration LONG = Duration.ofSeconds(60);

  private static final Duration SHORT = Duration.ofSeconds(20);

  /** The host removes the shell once nobody has asked for it in five minutes. */
  static SoapRequest create() {
    return new SoapRequest(
        TRANSFER + "/Create",
        LONG,
        options(option("WINRS_NOPROFILE", "FALSE"), option("WINRS_CODEPAGE", "65001")),
        "<rsp:Shell><rsp:InputStreams>stdin</rsp:InputStreams>"
            + "<rsp:OutputStreams>stdout stderr</rsp:OutputStreams>"
            + "<rsp:IdleTimeOut>PT300.000S</rsp:IdleTimeOut></rsp:Shell>");
  }

  /** Standard input is a pipe, not a console, so that bytes pass unchanged. */
  static SoapRequest command(String shell, String commandLine) {
    return new SoapRequest(
        SHELL + "/Command",
        LONG,
        select(shell)
            + options(
                option("WINRS_CONSOLEMODE_STDIN", "FALSE"),
                option("WINRS_SKIP_CMD_SHELL", "FALSE")),
        "<rsp:CommandLine><rsp:Command>%s</rsp:Command></rsp:CommandLine>"
            .formatted(escape(commandLine)));
  }

  static SoapRequest send(String shell, String command, byte[] input, boolean end) {
    return new SoapRequest(
        SHELL + "/Send",
        LONG,
        select(shell),
        "<rsp:Send><rsp:Stream Name=\"stdin\" CommandId=\"%s\"%s>%s</rsp:Stream></rsp:Send>"
            .formatted(
                escape(command),
                end ? " End=\"true\"" : "",
                Base64.getEncoder().encodeToString(input)));
  }

  static SoapRequest receive(String shell, String command) {
    return new SoapRequest(
        SHELL + "/Receive",
        SHORT,
        select(shell) + options(option("WSMAN_CMDSHELL_OPTION_KEEPALIVE", "TRUE")),
        "<rsp:Receive><rsp:DesiredStream CommandId=\"%s\">stdout stderr</rsp:DesiredStream></rsp:Receive>"
            .formatted(escape(command)));
  }

  static SoapRequest terminate(String shell, String command) {
    return new SoapRequest(
        SHELL + "/Signal",
        SHORT,
        select(shell),
        "<rsp:Signal CommandId=\"%s\"><rsp:Code>%s/signal/terminate</rsp:Code></rsp:Signal>"
            .formatted(escape(command), SHELL));
  }

  static SoapRequest delete(String shell) {
    return new SoapRequest(TRANSFER + "/Delete", SHORT, select(shell), "");
  }

  /** Whether XML 1.0 can hold the text. */
  static boolean carries(String text) {
    return text.codePoints()
        .allMatch(
            point ->
                point < ' '
                    ? point == '\t' || point == '\n' || point == '\r'
                    : point < 0xd800 || (point >= 0xe000 && point < 0xfffe) || point > 0xffff);
  }

  /** The request's text, under a new message ID. */
  byte[] addressedTo(String url) {
    return """
        <s:Envelope xmlns:s="%s" xmlns:a="%s" xmlns:w="%s" xmlns:rsp="%s" \
        xmlns:p="http://schemas.microsoft.com/wbem/wsman/1/wsman.xsd">\
        <s:Header>\
        <a:To>%s</a:To>\
        <a:ReplyTo><a:Address s:mustUnderstand="true">%s/role/anonymous</a:Address></a:ReplyTo>\
        <a:Action s:mustUnderstand="true">%s</a:Action>\
        <a:MessageID>uuid:%s</a:MessageID>\
        <w:ResourceURI s:mustUnderstand="true">%s/cmd</w:ResourceURI>\
        <w:MaxEnvelopeSize s:mustUnderstand="true">%s</w:MaxEnvelopeSize>\
        <w:Locale xml:lang="en-US" s:mustUnderstand="false"/>\
        <p:DataLocale xml:lang="en-US" s:mustUnderstand="false"/>\
        <w:OperationTimeout>PT%sS</w:OperationTimeout>\
        %s</s:Header><s:Body>%s</s:Body></s:Envelope>"""
        .formatted(
            SOAP,
            ADDRESSING,
            WSMAN,
            SHELL,
            escape(url),
            ADDRESSING,
            action,
            UUID.randomUUID().toString().toUpperCase(Locale.ROOT),
            SHELL,
            LARGEST,
            operationTimeout.toSeconds(),
            headers,
            body)
        .getBytes(UTF_8);
  }

  /** Leaves out the body, which may hold a secret. */
  @Override
  public String toString() {
    return action;
  }

  private static String select(String shell) {
    return "<w:SelectorSet><w:Selector Name=\"ShellId\">%s</w:Selector></w:SelectorSet>"
        .formatted(escape(shell));
  }

  private static String options(String... options) {
    return "<w:OptionSet>" + String.join("", options) + "</w:OptionSet>";
  }

  private static String option(String name, String value) {
    return "<w:Option Name=\"%s\">%s</w:Option>".formatted(name, value);
  }

  /** A parser would turn a bare carriage return into a line feed. */
  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("\r", "&#13;");
  }
}
