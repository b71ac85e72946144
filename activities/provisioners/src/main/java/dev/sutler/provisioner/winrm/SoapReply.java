package dev.sutler.provisioner.winrm;

import static org.bouncycastle.util.Arrays.concatenate;

import dev.sutler.provisioner.winrm.ntlm.WinRmAccount;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** An envelope from the host. It may declare no document type, and so no entity. */
final class SoapReply {
  private static final String FAULT = "http://schemas.microsoft.com/wbem/wsman/1/wsmanfault";

  private final Document document;

  private SoapReply(Document document) {
    this.document = document;
  }

  /** Empty if the bytes are not a SOAP envelope. */
  static Optional<SoapReply> parse(byte[] xml) {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "64");
      DocumentBuilder builder = factory.newDocumentBuilder();
      builder.setErrorHandler(new DefaultHandler());
      return Optional.of(new SoapReply(builder.parse(new ByteArrayInputStream(xml))))
          .filter(reply -> reply.all(SoapRequest.SOAP, "Body").findAny().isPresent());
    } catch (SAXException | IOException e) {
      return Optional.empty();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException("The JDK's XML parser lacks a standard feature", e);
    }
  }

  Optional<SoapFault> fault(WinRmAccount account) {
    if (all(SoapRequest.SOAP, "Fault").findAny().isEmpty()) {
      return Optional.empty();
    }
    String subcode = text(all(SoapRequest.SOAP, "Subcode")).orElse("").replaceFirst("(?s).*:", "");
    long code =
        all(FAULT, "WSManFault")
            .map(detail -> detail.getAttribute("Code"))
            .filter(digits -> digits.matches("\\d{1,10}"))
            .mapToLong(Long::parseLong)
            .findFirst()
            .orElse(0);
    String reason =
        text(all(SoapRequest.SOAP, "Text"))
            .or(() -> text(all(FAULT, "Message")))
            .orElse("fault " + subcode + " " + code);
    return Optional.of(
        new SoapFault(subcode, code, FailureExplanations.quote(account.withoutPassword(reason))));
  }

  /** Old hosts give only the selector. */
  String shellId() throws ProtocolException {
    return text(named("ShellId", all(SoapRequest.WSMAN, "Selector")))
        .or(() -> text(all(SoapRequest.SHELL, "ShellId")))
        .orElseThrow(() -> new ProtocolException("it names no shell"));
  }

  String commandId() throws ProtocolException {
    return text(all(SoapRequest.SHELL, "CommandId"))
        .orElseThrow(() -> new ProtocolException("it names no command"));
  }

  /** What the command wrote to {@code stdout} or {@code stderr}. */
  byte[] stream(String name) throws ProtocolException {
    try {
      return concatenate(
          named(name, all(SoapRequest.SHELL, "Stream"))
              .map(
                  piece -> Base64.getDecoder().decode(piece.getTextContent().replaceAll("\\s", "")))
              .toArray(byte[][]::new));
    } catch (IllegalArgumentException e) {
      throw new ProtocolException("its output is not Base64");
    }
  }

  /** Whether the command has ended and this is the last of its output. */
  boolean done() {
    return all(SoapRequest.SHELL, "CommandState")
        .anyMatch(state -> state.getAttribute("State").endsWith("/Done"));
  }

  private Stream<Element> all(String namespace, String name) {
    NodeList found = document.getElementsByTagNameNS(namespace, name);
    return IntStream.range(0, found.getLength()).mapToObj(index -> (Element) found.item(index));
  }

  private static Stream<Element> named(String name, Stream<Element> elements) {
    return elements.filter(element -> element.getAttribute("Name").equals(name));
  }

  private static Optional<String> text(Stream<Element> elements) {
    return elements
        .map(element -> element.getTextContent().strip())
        .filter(text -> !text.isEmpty())
        .findFirst();
  }
}
