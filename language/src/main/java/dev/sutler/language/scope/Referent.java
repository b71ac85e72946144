package dev.sutler.language.scope;

import dev.sutler.language.address.BlockAddress;
import dev.sutler.language.address.ModulePath;
import dev.sutler.language.address.ProviderAddress;
import dev.sutler.language.address.ProviderSource;
import dev.sutler.language.address.ResourceMode;
import java.util.Locale;

/** Something with a name in a module. {@code toString} gives the name as it is written. */
public sealed interface Referent {
  /** {@code var.NAME}. */
  record Variable(String name) implements Referent {
    @Override
    public String toString() {
      return "var." + name;
    }
  }

  /** {@code local.NAME}. */
  record Local(String name) implements Referent {
    @Override
    public String toString() {
      return "local." + name;
    }
  }

  /** An output, which depends on others but cannot be referred to in its own module. */
  record Output(String name) implements Referent {
    @Override
    public String toString() {
      return "output." + name;
    }
  }

  /** {@code TYPE.NAME}, with all its instances. */
  record Resource(ResourceMode mode, String type, String name) implements Referent {
    public BlockAddress in(ModulePath module) {
      return new BlockAddress(module, mode, type, name);
    }

    @Override
    public String toString() {
      return in(ModulePath.ROOT).toString();
    }
  }

  /** {@code module.NAME}, with all its instances. It comes after all that is inside them. */
  record Call(String name) implements Referent {
    @Override
    public String toString() {
      return "module." + name;
    }
  }

  /** {@code module.CALL.NAME}. */
  record CallOutput(String call, String name) implements Referent {
    @Override
    public String toString() {
      return "module." + call + "." + name;
    }
  }

  /** Which instances a module call has. All that is inside the module comes after it. */
  record Instances(String call) implements Referent {
    @Override
    public String toString() {
      return "module." + call + " (its instances)";
    }
  }

  /**
   * The validation blocks of a variable. Nothing comes after them, so they may refer to anything.
   */
  record Validation(String variable) implements Referent {
    @Override
    public String toString() {
      return "var." + variable + " (its validation)";
    }
  }

  /** A provider block, which comes before the resources that it serves. */
  record Provider(ProviderSource source, String alias) implements Referent {
    @Override
    public String toString() {
      return new ProviderAddress(ModulePath.ROOT, source, alias).toString();
    }
  }

  /** A check block, to which nothing can refer. */
  record Check(String name) implements Referent {
    @Override
    public String toString() {
      return "check." + name;
    }
  }

  /** A name that the language itself provides. */
  enum Builtin implements Referent {
    COUNT_INDEX,
    EACH_KEY,
    EACH_VALUE,
    SELF,
    PATH_MODULE,
    PATH_ROOT,
    PATH_CWD,
    TERRAFORM_WORKSPACE,
    TERRAFORM_APPLYING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
  }
}
