package dev.sutler.language.function;

import static dev.sutler.language.function.Builtin.define;
import static dev.sutler.language.function.Builtin.onString;
import static dev.sutler.language.function.FunctionParameter.string;

import dev.sutler.language.function.file.SlashPaths;
import dev.sutler.language.value.Type;
import dev.sutler.language.value.Value;
import dev.sutler.language.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/** Functions on paths and files. File digests are with the other {@link HashFunctions}. */
final class FileFunctions {
  private FileFunctions() {}

  static List<Builtin> all(FunctionContext context) {
    FileAccess files = new FileAccess(context);
    return List.of(
        onString("basename", SlashPaths::base),
        onString("dirname", SlashPaths::directory),
        onString("abspath", files::absolute),
        onString("pathexpand", files::expandHome),
        onString("file", files::text),
        onString("filebase64", path -> EncodingFunctions.toBase64(files.bytes(path))),
        define("fileexists", string("path"))
            .returns(
                Type.BOOL,
                arguments ->
                    Value.of(
                        arguments.<Boolean>read(0, path -> exists(files.locate(path.asString()))))),
        define("fileset", string("path"), string("pattern"))
            .returns(Type.set(Type.STRING), arguments -> matching(files, arguments)));
  }

  private static boolean exists(Path file) {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new ValueException("the path names a folder or a device, not a regular file");
      }
      return true;
    } catch (NoSuchFileException absent) {
      return false;
    } catch (IOException failure) {
      throw FileAccess.unreadable(failure);
    }
  }

  private static Value matching(FileAccess files, FunctionArguments arguments) {
    Path folder = arguments.read(0, path -> files.locate(files.absolute(path.asString())));
    List<String> found = arguments.read(1, pattern -> Glob.files(folder, pattern.asString()));
    return Value.set(Type.STRING, found.stream().map(Value::of).toList());
  }
}
