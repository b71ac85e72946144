package dev.sutler.provisioner.winrm;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** Gathers a command's input into pieces that fit a request. After a failure it sends no more. */
final class CommandInput extends OutputStream {

  /** Delivers one piece, and returns when the host has taken it. */
  interface Sender {
    void send(byte[] piece, boolean last) throws IOException;
  }

  private final Sender sender;
  private final ByteArrayOutputStream gathered = new ByteArrayOutputStream();
  private boolean open = true;

  CommandInput(Sender sender) {
    this.sender = sender;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (!open) {
      throw new IOException("the command's input is closed");
    }
    for (int done = 0; done < length; ) {
      int taken = Math.min(length - done, SoapRequest.LARGEST_INPUT - gathered.size());
      gathered.write(bytes, offset + done, taken);
      done += taken;
      if (gathered.size() == SoapRequest.LARGEST_INPUT) {
        send(false);
      }
    }
  }

  @Override
  public synchronized void flush() throws IOException {
    if (gathered.size() > 0) {
      send(false);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (open) {
      send(true);
    }
  }

  private void send(boolean last) throws IOException {
    byte[] piece = gathered.toByteArray();
    gathered.reset();
    open = false;
    sender.send(piece, last);
    open = !last;
  }
}
