package dev.sutler.provisioner.ssh.tunnel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.step.SshConnection.Proxy;
import dev.sutler.provisioner.transport.UnreachableException;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.util.Objects;
import org.apache.hc.core5.net.InetAddressUtils;

/**
 * SOCKS 5 (RFC 1928), with a user and a password (RFC 1929). The JDK's client takes those only from
 * one authenticator for the whole process.
 */
final class Socks5 {
  private static final int VERSION = 5;
  private static final int NO_LOGIN = 0;
  private static final int PASSWORD_LOGIN = 2;
  private static final int CONNECT = 1;
  private static final int IPV4 = 1;
  private static final int NAME = 3;
  private static final int IPV6 = 4;
  private static final int LONGEST_TEXT = 255;

  private final DataInputStream in;
  private final DataOutputStream out;
  private final Proxy proxy;

  private Socks5(DuplexStream pipe, Proxy proxy) {
    this.in = new DataInputStream(pipe.in());
    this.out = new DataOutputStream(new BufferedOutputStream(pipe.out()));
    this.proxy = proxy;
  }

  static void ask(DuplexStream pipe, Proxy proxy, String host, int port) throws IOException {
    Socks5 socks = new Socks5(pipe, proxy);
    socks.logIn();
    socks.connect(host, port);
  }

  private void logIn() throws IOException {
    String user = proxy.user();
    out.write(
        user == null
            ? new byte[] {VERSION, 1, NO_LOGIN}
            : new byte[] {VERSION, 2, NO_LOGIN, PASSWORD_LOGIN});
    int method = answer();
    if (method == NO_LOGIN) {
      return;
    }
    if (method != PASSWORD_LOGIN || user == null) {
      throw ProxyTunnel.loginRefused(proxy);
    }
    out.write(1);
    writeText(user);
    writeText(Objects.requireNonNullElse(proxy.password(), ""));
    out.flush();
    in.skipNBytes(1);
    if (in.readUnsignedByte() != 0) {
      throw ProxyTunnel.loginRefused(proxy);
    }
  }

  private void connect(String host, int port) throws IOException {
    out.write(new byte[] {VERSION, CONNECT, 0});
    if (InetAddressUtils.isIPv4(host) || InetAddressUtils.isIPv6(host)) {
      byte[] address = InetAddress.getByName(host).getAddress();
      out.write(address.length == 4 ? IPV4 : IPV6);
      out.write(address);
    } else {
      out.write(NAME);
      writeText(host);
    }
    out.writeShort(port);
    int reply = answer();
    if (reply != 0) {
      throw ProxyTunnel.cannotConnect(proxy, meaning(reply));
    }
    in.skipNBytes(1);
    int type = in.readUnsignedByte();
    in.skipNBytes(Short.BYTES + (type == IPV4 ? 4L : type == IPV6 ? 16L : in.readUnsignedByte()));
  }

  private int answer() throws IOException {
    out.flush();
    if (in.readUnsignedByte() != VERSION) {
      throw new ProtocolException();
    }
    return in.readUnsignedByte();
  }

  private void writeText(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > LONGEST_TEXT) {
      throw UnreachableException.never("SOCKS 5 takes no name or password of more than 255 bytes");
    }
    out.write(bytes.length);
    out.write(bytes);
  }

  private static String meaning(int reply) {
    return switch (reply) {
      case 2 -> "its rules do not allow the connection";
      case 3, 4 -> "no route to the host";
      case 5 -> "connection refused";
      case 6 -> "no answer from the host";
      default -> "SOCKS failure " + reply;
    };
  }
}
