package dev.sutler.language.scope;

import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.block.ProviderRequirements;
import dev.sutler.language.eval.Functions;
import dev.sutler.language.function.TerraformProviderFunctions;
import java.util.List;
import java.util.Optional;

/** The functions of the providers that one module requires. */
record ModuleFunctions(ProviderRequirements required, ProviderFunctions providers)
    implements Functions {
  @Override
  public Optional<Callee> find(String name) {
    List<String> words = List.of(name.split("::", -1));
    if (words.size() != 3 || !words.get(0).equals("provider")) {
      return Optional.empty();
    }
    String localName = words.get(1);
    ProviderRequirements.Entry entry = required.entries().get(localName);
    if (entry == null) {
      throw new Unsupported(
          "To call %s, list \"%s\" in this module's required_providers."
              .formatted(name, localName));
    }
    ProviderSource source = entry.requirement().source();
    if (source.equals(ProviderSource.TERRAFORM)) {
      return Optional.ofNullable(TerraformProviderFunctions.named(localName).get(name));
    }
    return Optional.ofNullable(providers.of(source).get(words.get(2)));
  }
}
