package dev.sutler.runtime.service.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sutler.base.digest.Sha256;
import dev.sutler.runtime.service.ApiToken;
import dev.sutler.runtime.service.Caller;
import dev.sutler.runtime.service.NewToken;
import dev.sutler.runtime.service.ServiceException;
import dev.sutler.runtime.service.TokenService;
import dev.sutler.runtime.table.ApiTokens;
import dev.sutler.runtime.table.Tables;
import dev.sutler.schemas.InvalidRequestException;
import dev.sutler.schemas.PlainName;
import dev.sutler.schemas.Role;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps the tokens in the store. Their times go by its clock, on which all workers agree. */
record DirectTokenService(ServiceStore store, Caller caller) implements TokenService {
  private static final String PREFIX = "sutler_";
  private static final int SECRET_BYTES = 32;
  private static final Pattern SECRET = Pattern.compile(PREFIX + "[0-9a-f]{64}");
  private static final Pattern STACK_PATTERN = Pattern.compile("[A-Za-z0-9*][A-Za-z0-9._*-]{0,99}");
  private static final int MAX_PATTERNS = 100;
  private static final Duration MAX_LIFETIME = Duration.ofDays(36_500);
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Refuses a secret that is unknown, revoked or expired. */
  static ApiToken authenticate(ServiceStore store, String secret) {
    if (!SECRET.matcher(secret).matches()) {
      throw unauthenticated(
          "The token is not one of Sutler's, which are \"%s\" and 64 hexadecimal digits."
              .formatted(PREFIX));
    }
    return store.read(
        tables -> {
          ApiToken token =
              tables
                  .tokens()
                  .withDigest(digestOf(secret))
                  .map(DirectTokenService::describe)
                  .orElseThrow(() -> unauthenticated("The token is unknown, or has been revoked."));
          Instant end = token.expiresAt();
          if (end != null && !end.isAfter(tables.leases().now())) {
            throw unauthenticated("The token expired at %s.".formatted(end));
          }
          return token;
        });
  }

  @Override
  public NewToken create(
      String name, Set<Role> roles, List<String> stacks, @Nullable Duration lifetime) {
    caller.require(Role.ADMIN);
    checkName(name);
    checkGrant(roles, stacks, lifetime);
    if (!isWithinOwnStacks(stacks)) {
      throw ServiceException.forbidden(
          "A token cannot make one for more stacks than its own, which are %s."
              .formatted(String.join(", ", own().orElseThrow().stacks())));
    }
    String secret = newSecret();
    return store.write(
        tables -> {
          Instant now = tables.leases().now().truncatedTo(ChronoUnit.MILLIS);
          Instant end = lifetime == null ? null : now.plus(lifetime);
          refuseToOutliveCaller(end);
          revokeIfExpired(tables, name, now);
          ApiTokens.Grant grant =
              new ApiTokens.Grant(
                  roles, stacks.stream().distinct().toList(), now, caller.name(), end);
          ApiTokens.Row row = new ApiTokens.Row(digestOf(secret), name, grant);
          if (!tables.tokens().add(row)) {
            throw ServiceException.conflict(
                "There is already a token named %s. Choose another name, or revoke it first."
                    .formatted(name));
          }
          return new NewToken(describe(row), secret);
        });
  }

  @Override
  public List<ApiToken> list() {
    caller.require(Role.ADMIN);
    return store.read(tables -> tables.tokens().all()).stream()
        .filter(this::isVisible)
        .map(DirectTokenService::describe)
        .sorted(Comparator.comparing(ApiToken::name))
        .toList();
  }

  @Override
  public void revoke(String name) {
    caller.require(Role.ADMIN);
    checkName(name);
    store.update(
        tables -> {
          ApiTokens.Row token =
              tables
                  .tokens()
                  .named(name)
                  .filter(this::isVisible)
                  .orElseThrow(
                      () ->
                          ServiceException.notFound(
                              "There is no token named %s. `sutler token list` shows those there are."
                                  .formatted(name)));
          tables.tokens().revoke(token.digest());
        });
  }

  @Override
  public Optional<ApiToken> own() {
    return caller instanceof Caller.TokenHolder holder
        ? Optional.of(holder.token())
        : Optional.empty();
  }

  private void revokeIfExpired(Tables tables, String name, Instant now) {
    tables
        .tokens()
        .named(name)
        .filter(old -> old.grant().hasExpired(now) && isVisible(old))
        .ifPresent(old -> tables.tokens().revoke(old.digest()));
  }

  private void refuseToOutliveCaller(@Nullable Instant end) {
    Instant limit = own().map(ApiToken::expiresAt).orElse(null);
    if (limit != null && (end == null || end.isAfter(limit))) {
      throw ServiceException.forbidden(
          "A token cannot make one that outlives it. Give the new one a lifetime that ends by %s."
              .formatted(limit));
    }
  }

  private boolean isVisible(ApiTokens.Row token) {
    return isWithinOwnStacks(token.grant().stacks());
  }

  /**
   * Taken as a name, a pattern fits another only where each of its stars lies within one of the
   * other's. So whatever it matches, the other does too.
   */
  private boolean isWithinOwnStacks(List<String> patterns) {
    return patterns.stream().allMatch(caller::covers);
  }

  private static void checkName(String name) {
    if (SECRET.matcher(name).find()) {
      throw ServiceException.refused(
          "That is a token's secret, where its name is needed. `sutler token list` shows the names.");
    }
    try {
      PlainName.require("name", name);
    } catch (InvalidRequestException e) {
      throw ServiceException.refused("A token's " + e.getMessage());
    }
  }

  private static void checkGrant(
      Set<Role> roles, List<String> stacks, @Nullable Duration lifetime) {
    if (roles.isEmpty()) {
      throw ServiceException.refused(
          "A token needs at least one of the roles %s.".formatted(List.of(Role.values())));
    }
    if (stacks.isEmpty() || stacks.size() > MAX_PATTERNS) {
      throw ServiceException.refused(
          "A token needs 1 to %d patterns of stacks. The pattern * stands for all."
              .formatted(MAX_PATTERNS));
    }
    if (!stacks.stream().allMatch(STACK_PATTERN.asMatchPredicate())) {
      throw ServiceException.refused(
          "A pattern of stacks must be a stack's name, in which * stands for any text, such as web-*. It has 1 to 100 letters, digits, dots, dashes, underscores or stars.");
    }
    if (lifetime != null
        && (lifetime.isNegative() || lifetime.isZero() || lifetime.compareTo(MAX_LIFETIME) > 0)) {
      throw ServiceException.refused(
          "A token's lifetime must be more than zero, and at most 100 years. Leave it out for a token that does not expire.");
    }
  }

  private static String newSecret() {
    byte[] bytes = new byte[SECRET_BYTES];
    RANDOM.nextBytes(bytes);
    return PREFIX + HexFormat.of().formatHex(bytes);
  }

  /** A secret is too random to be guessed, so a slow or salted hash would add nothing. */
  private static String digestOf(String secret) {
    return HexFormat.of().formatHex(Sha256.newDigest().digest(secret.getBytes(UTF_8)));
  }

  private static ApiToken describe(ApiTokens.Row row) {
    ApiTokens.Grant grant = row.grant();
    return new ApiToken(
        row.name(),
        grant.roles(),
        grant.stacks(),
        grant.createdAt(),
        grant.createdBy(),
        grant.expiresAt());
  }

  private static ServiceException unauthenticated(String reason) {
    return new ServiceException(
        ServiceException.Reason.UNAUTHENTICATED,
        reason + " An admin makes one with `sutler token create`.",
        null);
  }
}
