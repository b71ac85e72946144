package dev.sutler.terraform.plugin;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import com.google.protobuf.UnsafeByteOperations;
import dev.sutler.language.value.Heap;
import dev.sutler.terraform.plugin.PluginProtocol.Empty;
import dev.sutler.terraform.provider.ProviderLostException;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.MethodType;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** The gRPC channel to a plugin's process, which it owns. Thread-safe. */
final class PluginChannel implements AutoCloseable {
  private static final MethodDescriptor.Marshaller<ByteString> BYTES =
      new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(ByteString bytes) {
          return bytes.newInput();
        }

        @Override
        public ByteString parse(InputStream in) {
          try {
            return UnsafeByteOperations.unsafeWrap(in.readAllBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      };

  /** In the words with which gRPC refuses a message on this side. */
  private static final String TOO_LARGE = "message exceeds maximum size";

  private final String source;
  private final PluginProcess process;
  private final int protocol;
  private final EventLoopGroup events;
  private final ManagedChannel channel;
  private final AtomicBoolean closed = new AtomicBoolean();

  PluginChannel(String source, PluginProcess process, PluginProcess.Handshake handshake) {
    this.source = source;
    this.process = process;
    this.protocol = handshake.protocol();
    this.events = new NioEventLoopGroup(1, new DefaultThreadFactory("plugin-channel", true));
    this.channel =
        NettyChannelBuilder.forAddress(UnixDomainSocketAddress.of(handshake.socket()))
            .channelType(NioDomainSocketChannel.class, UnixDomainSocketAddress.class)
            .eventLoopGroup(events)
            // gRPC sets this option of TCP, and Netty would warn that the socket lacks it.
            .withOption(ChannelOption.SO_KEEPALIVE, null)
            .overrideAuthority("localhost")
            .usePlaintext()
            .disableRetry()
            .maxInboundMessageSize(Heap.providerAnswerSize())
            .build();
    // What a plugin prints once it serves comes by this stream, and blocks it unless it is read.
    send("plugin.GRPCStdio/StreamStdio", MethodType.SERVER_STREAMING);
  }

  String source() {
    return source;
  }

  int protocol() {
    return protocol;
  }

  boolean isAlive() {
    return !closed.get() && process.isAlive();
  }

  /**
   * Makes a call, and waits for as long as it takes.
   *
   * @throws CallRefusedException if the plugin turned the call itself down
   * @throws ProviderLostException if no answer came
   */
  <Q extends MessageLite, R> R call(Rpc<Q, R> rpc, Q request) {
    if (!isAlive()) {
      throw lost(false);
    }
    MethodDescriptor<ByteString, ByteString> method =
        method(rpc.method(protocol), MethodType.UNARY);
    try {
      ByteString reply =
          ClientCalls.blockingUnaryCall(channel, method, CallOptions.DEFAULT, rpc.encode(request));
      return WireValues.parse(rpc.parser(), reply);
    } catch (StatusRuntimeException e) {
      Status status = e.getStatus();
      if (status.getCode() == Status.Code.RESOURCE_EXHAUSTED
          && String.valueOf(status.getDescription()).contains(TOO_LARGE)) {
        // The call was carried out, so a create has made an object.
        throw new ProviderLostException(
            "The answer of the provider %s passes the limit of %d MiB. Make the object smaller, or %s."
                .formatted(source, Heap.providerAnswerSize() >> 20, Heap.REMEDY),
            true);
      }
      String reason =
          switch (status.getCode()) {
            case UNAVAILABLE, CANCELLED, INTERNAL -> throw lost(true);
            case UNIMPLEMENTED -> "it does not have this call. A later release of it may";
            default -> {
              // A cause is something that went wrong on this side, such as a broken pipe.
              if (status.getCause() != null) {
                throw lost(true);
              }
              yield Objects.requireNonNullElse(status.getDescription(), status.getCode().name());
            }
          };
      throw new CallRefusedException(
          "provider-error",
          "The provider refused a call",
          "%s failed at %s: %s.".formatted(source, method.getBareMethodName(), reason));
    }
  }

  /** Makes a call without arguments, and neither waits for its answer nor minds its failure. */
  void tell(Rpc<Empty, ?> rpc) {
    send(rpc.method(protocol), MethodType.UNARY);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      send("plugin.GRPCController/Shutdown", MethodType.UNARY);
      process.end(true);
      channel.shutdownNow();
      var unused = events.shutdownGracefully(100, 2_000, TimeUnit.MILLISECONDS);
    }
  }

  private void send(String name, MethodType type) {
    ClientCall<ByteString, ByteString> call =
        channel.newCall(method(name, type), CallOptions.DEFAULT);
    call.start(new ClientCall.Listener<>() {}, new Metadata());
    call.request(Integer.MAX_VALUE);
    call.sendMessage(ByteString.EMPTY);
    call.halfClose();
  }

  private ProviderLostException lost(boolean mayHaveActed) {
    String reason;
    if (closed.get()) {
      reason = "was shut down before it answered.";
    } else if (Thread.currentThread().isInterrupted()) {
      reason = "had not answered when the wait for it was interrupted.";
    } else {
      reason = process.describeExit();
    }
    return new ProviderLostException("The provider " + source + " " + reason, mayHaveActed);
  }

  private static MethodDescriptor<ByteString, ByteString> method(String name, MethodType type) {
    return MethodDescriptor.newBuilder(BYTES, BYTES).setType(type).setFullMethodName(name).build();
  }
}
