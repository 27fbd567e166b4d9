#include "job/author/schema.h"

#include "cli/command.h"
#include "job/options.h"

namespace throng::cli {

Command schema_command() {
  const auto kind = std::make_shared<std::optional<std::string>>();
  return {"schema",
          "Print a JSON Schema, with which an editor completes and checks a file",
          "throng schema layout > layout.schema.json",
          {{"KIND", "", "scene (the default), seed, layout, delivery or suite", kind.get()}},
          [kind] {
            const size_t index = job::choice_option("KIND", kind->value_or("scene"), job::file_kind_names());
            fmt::print("{}\n", job::json_schema(static_cast<job::FileKind>(index)));
            return 0;
          }};
}

}  // namespace throng::cli
