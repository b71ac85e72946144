package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.FunctionParameter.number;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.function.FunctionParameter.Count;
import dev.sutler.language.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Arithmetic on IPv4 and IPv6 networks. */
final class NetworkFunctions {
  private NetworkFunctions() {}

  static List<Builtin> all() {
    return List.of(
        define("cidrhost", string("prefix"), number("hostnum"))
            .returnsString(NetworkFunctions::host),
        define("cidrnetmask", string("prefix")).returnsString(NetworkFunctions::netmask),
        define("cidrsubnet", string("prefix"), number("newbits"), number("netnum"))
            .returnsString(NetworkFunctions::subnet),
        define("cidrsubnets", string("prefix"), number("newbits").times(Count.ANY))
            .returnsStrings(NetworkFunctions::subnets));
  }

  /** A negative number counts back from the end of the network. */
  private static String host(FunctionArguments arguments) {
    IpNetwork network = arguments.read(0, IpNetwork::parse);
    BigInteger number = arguments.read(1, Value::asBigInteger);
    BigInteger offset = number.signum() < 0 ? network.size().add(number) : number;
    arguments.require(
        offset.signum() >= 0 && offset.compareTo(network.size()) < 0,
        1,
        "the network has too few addresses for this host number");
    // In a mapped network Terraform puts the number where an IPv4 address would end.
    BigInteger address =
        network.first().or(offset.shiftLeft(network.isMapped() ? IpNetwork.MAPPED_PREFIX : 0));
    return network.address(address);
  }

  private static String netmask(FunctionArguments arguments) {
    IpNetwork network = arguments.read(0, IpNetwork::parse);
    arguments.require(network.isIpv4(), 0, "only an IPv4 network has a netmask");
    return network.address(network.size().negate());
  }

  private static String subnet(FunctionArguments arguments) {
    IpNetwork network = arguments.read(0, IpNetwork::parse);
    int moreBits = moreBits(arguments, 1, network);
    BigInteger index = arguments.read(2, Value::asBigInteger);
    IpNetwork subnet = network.subnet(moreBits, index);
    arguments.require(
        (moreBits < 0 || index.abs().bitLength() <= moreBits)
            && subnet.first().bitLength() <= network.bits(),
        2,
        "the subnet number does not fit in the new bits");
    return subnet.toString();
  }

  /** Each subnet starts at the first boundary of its own size after the one before. */
  private static List<String> subnets(FunctionArguments arguments) {
    IpNetwork network = arguments.read(0, IpNetwork::parse);
    List<String> subnets = new ArrayList<>();
    BigInteger used = BigInteger.ZERO;
    for (int i = 1; i < arguments.size(); i++) {
      int moreBits = moreBits(arguments, i, network);
      arguments.require(
          moreBits >= 1 && moreBits <= Integer.SIZE, i, "the prefix must grow by 1 to 32 bits");
      BigInteger size = network.size().shiftRight(moreBits);
      BigInteger index = used.add(size).subtract(BigInteger.ONE).divide(size);
      arguments.require(
          index.bitLength() <= moreBits,
          i,
          "the network has no room left for a subnet of this size");
      subnets.add(network.subnet(moreBits, index).toString());
      used = index.add(BigInteger.ONE).multiply(size);
    }
    return subnets;
  }

  private static int moreBits(FunctionArguments arguments, int position, IpNetwork network) {
    int moreBits = arguments.integer(position);
    arguments.require(
        moreBits >= -network.prefixLength() && moreBits <= network.bits() - network.prefixLength(),
        position,
        "the address has no room for this many more prefix bits");
    return moreBits;
  }
}
