package dev.sutler.cli.deployment;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Stands before PostgreSQL, lets chosen transactions commit, and keeps that from their clients. */
final class PostgresProxy implements AutoCloseable {

  private static final String STACK_LOCK = "INSERT INTO stacks";

  /** What goes with a lost answer. */
  enum Loss {
    /** Nothing. */
    ANSWER,
    /** The commit itself arrives only when the next writer asks for a stack's lock. */
    LATE_COMMIT,
    /** No statement gets through until {@link #mend}. */
    OUTAGE
  }

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<String> awaited = ConcurrentHashMap.newKeySet();
  private final Semaphore lockRequests = new Semaphore(0);
  private final URI database;
  private volatile Loss loss = Loss.ANSWER;
  private volatile boolean down;

  PostgresProxy(String jdbcUrl) throws IOException {
    database = URI.create(jdbcUrl.substring("jdbc:".length()));
    threads.submit(
        () -> {
          while (true) {
            Socket client = listener.accept();
            threads.submit(() -> serve(client));
          }
        });
  }

  /** Through which every statement comes as plain text. */
  String url() {
    return "jdbc:postgresql://127.0.0.1:%d%s?%s&sslmode=disable&gssEncMode=disable&prepareThreshold=0"
        .formatted(listener.getLocalPort(), database.getPath(), database.getQuery());
  }

  /** For each text, strikes the next transaction that has it in a statement. */
  void lose(Loss how, Collection<String> texts) {
    loss = how;
    awaited.addAll(texts);
  }

  /** The texts that no transaction has had yet. */
  Set<String> awaited() {
    return Set.copyOf(awaited);
  }

  boolean isDown() {
    return down;
  }

  void mend() {
    down = false;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }

  private Void serve(Socket client) throws IOException, InterruptedException {
    try (client;
        Socket server = new Socket(database.getHost(), database.getPort())) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      var answers =
          threads.submit(() -> server.getInputStream().transferTo(client.getOutputStream()));
      DataInputStream in = new DataInputStream(client.getInputStream());
      server.getOutputStream().write(message(in, 0));
      StringBuilder transaction = new StringBuilder();
      while (!down) {
        byte[] message = message(in, 1);
        String statement = message[0] == 'P' ? new String(message, ISO_8859_1) : "";
        transaction.append(statement);
        if (statement.contains("COMMIT\0") || statement.contains("ROLLBACK\0")) {
          Optional<String> text =
              awaited.stream().filter(transaction.toString()::contains).findAny();
          if (statement.contains("COMMIT\0") && text.filter(awaited::remove).isPresent()) {
            commitUnheard(client, server);
            break;
          }
          transaction.setLength(0);
        }
        server.getOutputStream().write(message);
        if (statement.contains(STACK_LOCK)) {
          lockRequests.release();
        }
      }
      answers.cancel(true);
    }
    return null;
  }

  private void commitUnheard(Socket client, Socket server)
      throws IOException, InterruptedException {
    lockRequests.drainPermits();
    client.close();
    if (loss == Loss.LATE_COMMIT) {
      lockRequests.acquire();
    }
    byte[] query = "COMMIT\0".getBytes(ISO_8859_1);
    server
        .getOutputStream()
        .write(
            ByteBuffer.allocate(5 + query.length)
                .put((byte) 'Q')
                .putInt(4 + query.length)
                .put(query)
                .array());
    down = loss == Loss.OUTAGE;
  }

  /** A message has a type of one byte, except the first, then a length that counts itself. */
  private static byte[] message(DataInputStream in, int typeBytes) throws IOException {
    byte[] type = in.readNBytes(typeBytes);
    int length = in.readInt();
    return ByteBuffer.allocate(typeBytes + length)
        .put(type)
        .putInt(length)
        .put(in.readNBytes(length - 4))
        .array();
  }
}
