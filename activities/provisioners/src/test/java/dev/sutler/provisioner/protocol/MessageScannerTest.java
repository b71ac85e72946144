package dev.sutler.provisioner.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MessageScannerTest {

  @Test
  void findsTheSameLinesWhereverTheStreamIsCut() {
    byte[] stream = "a\036\036ma\036mark exit 0\nb\036markx\036mark gone\r\n".getBytes(UTF_8);
    for (int size = 1; size <= stream.length; size++) {
      StringBuilder seen = new StringBuilder();
      MessageScanner scanner =
          new MessageScanner(
              "mark",
              new MessageScanner.Listener() {
                @Override
                public void bytes(byte[] bytes, int offset, int length) {
                  seen.append(new String(bytes, offset, length, UTF_8));
                }

                @Override
                public void line(String text) {
                  seen.append('<').append(text).append('>');
                }
              });
      for (int start = 0; start < stream.length; start += size) {
        scanner.accept(stream, start, Math.min(size, stream.length - start));
      }
      assertThat(seen).hasToString("a\036\036ma<exit 0>b\036markx<gone>");
    }
  }
}
