package dev.sutler.language.block;

import dev.sutler.language.body.BodyReader;
import dev.sutler.language.diagnostic.Diagnostics;
import dev.sutler.language.syntax.Attribute;
import dev.sutler.language.syntax.Block;
import dev.sutler.language.syntax.Body;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A {@code provisioner} block.
 *
 * @param body all but {@code when}, {@code on_failure} and {@code connection}; a {@code retry}
 *     block stays in it
 * @param block the whole block as written
 */
public record ProvisionerConfig(
    String type,
    When when,
    OnFailure onFailure,
    Body body,
    Optional<Block> connection,
    Block block) {
  /** The moment at which a provisioner runs. */
  public enum When {
    CREATE,
    /** At creation, and again whenever what it would do has changed. */
    CHANGE,
    DESTROY
  }

  /** What follows when a provisioner fails. */
  public enum OnFailure {
    FAIL,
    CONTINUE
  }

  /**
   * The connection in force: the resource's, with this provisioner's own arguments laid over it.
   */
  public Optional<Body> connectionOver(Optional<Block> resourceConnection) {
    List<Body> layers =
        Stream.concat(resourceConnection.stream(), connection.stream()).map(Block::body).toList();
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    layers.forEach(
        layer ->
            layer.attributes().forEach(attribute -> attributes.put(attribute.name(), attribute)));
    List<Block> blocks = layers.stream().flatMap(layer -> layer.blocks().stream()).toList();
    return connection
        .or(() -> resourceConnection)
        .map(nearest -> new Body(List.copyOf(attributes.values()), blocks, nearest.body().range()));
  }

  static ProvisionerConfig read(Block block, Diagnostics diagnostics) {
    BodyReader reader = BodyReader.of(block, diagnostics);
    When when = reader.keyword("when", When.CREATE);
    OnFailure onFailure = reader.keyword("on_failure", OnFailure.FAIL);
    Optional<Block> connection = reader.block("connection");
    return new ProvisionerConfig(
        block.labels().get(0), when, onFailure, reader.restUnescaped(), connection, block);
  }
}
