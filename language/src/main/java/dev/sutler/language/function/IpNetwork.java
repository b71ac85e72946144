package dev.sutler.language.function;

import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A range of addresses in CIDR notation.
 *
 * @param first its lowest address
 * @param bits 32 for IPv4, 128 for IPv6
 */
record IpNetwork(BigInteger first, int prefixLength, int bits) {
  static final int MAPPED_PREFIX = 96;
  private static final int IPV4_BITS = 32;

  // The library also reads ranges, wildcards and short forms, which Terraform refuses.
  private static final Pattern CIDR =
      Pattern.compile("(\\d+(?:\\.\\d+){3}|\\p{XDigit}*:[\\p{XDigit}:.]+)/0*(\\d{1,3})");

  /** Host bits in the address are dropped, and leading zeros are decimal. */
  static IpNetwork parse(Value value) {
    Matcher parts = CIDR.matcher(value.asString());
    IPAddress address =
        parts.matches()
            ? new IPAddressString(parts.group(1).replaceAll("(?<![\\p{XDigit}])0+(?=\\d)", ""))
                .getAddress()
            : null;
    if (address == null || Integer.parseInt(parts.group(2)) > address.getBitCount()) {
      throw new ValueException("a network in CIDR notation is needed, such as 10.0.0.0/16");
    }
    int prefixLength = Integer.parseInt(parts.group(2));
    int hostBits = address.getBitCount() - prefixLength;
    return new IpNetwork(
        address.getValue().shiftRight(hostBits).shiftLeft(hostBits),
        prefixLength,
        address.getBitCount());
  }

  boolean isIpv4() {
    return bits == IPV4_BITS;
  }

  BigInteger size() {
    return BigInteger.ONE.shiftLeft(bits - prefixLength);
  }

  /** Whether this lies in ::ffff:0:0/96, which Terraform takes for IPv4. */
  boolean isMapped() {
    return isMapped(first);
  }

  /**
   * The subnet with that index among those whose prefix is longer by so many bits. As in Terraform,
   * a negative index or number of bits gives one outside this network.
   */
  IpNetwork subnet(int moreBits, BigInteger index) {
    return new IpNetwork(
        first.or(index.shiftLeft(bits - prefixLength - moreBits)).abs(),
        prefixLength + moreBits,
        bits);
  }

  /** An address of this network's family as text. */
  String address(BigInteger number) {
    return (isIpv4() || isMapped(number)
            ? new IPv4Address(number.intValue())
            : new IPv6Address(number))
        .toCanonicalString();
  }

  private static boolean isMapped(BigInteger address) {
    return address.shiftRight(IPV4_BITS).equals(BigInteger.valueOf(0xffff));
  }

  @Override
  public String toString() {
    return address(first)
        + "/"
        + (isMapped() ? Math.max(0, prefixLength - MAPPED_PREFIX) : prefixLength);
  }
}
