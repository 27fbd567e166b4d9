// libFuzzer's way in. Usage: throng_fuzz --READER CORPUS [LIBFUZZER_OPTION]...; with no reader, it lists them.
#include <cstdlib>

#include "base/error.h"
#include "base/parallel.h"
#include "base/pending.h"
#include "fuzz/readers.h"

namespace throng::test {
namespace {

const Reader* chosen = nullptr;

void choose(const std::vector<std::string>& arguments) {
  set_thread_count(1);
  for (const Reader& reader : readers())
    if (arguments.size() > 2 && arguments[1] == "--" + reader.name) chosen = &reader;
  if (chosen == nullptr) {
    for (const Reader& reader : readers()) fmt::print("{}\n", reader.name);
    std::exit(arguments.size() > 1 ? 2 : 0);  // NOLINT(concurrency-mt-unsafe): there is one thread.
  }
  // In place of a corpus there may be one input, to try again.
  for (size_t index = 0; index < chosen->examples.size() && std::filesystem::is_directory(arguments[2]); ++index)
    write_file(Path(arguments[2]) / fmt::format("example-{}", index), chosen->examples[index]);
}

}  // namespace
}  // namespace throng::test

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  throng::test::choose({*arguments, *arguments + *count});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  try {
    throng::test::chosen->read({bytes, bytes + size});
  } catch (const throng::InputError&) {  // NOLINT(bugprone-empty-catch)
    // A refusal is a right answer.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
