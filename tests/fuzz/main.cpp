// libFuzzer's way in. THRONG_READER names the reader, and its examples go into the folder THRONG_CORPUS.
#include "base/error.h"
#include "base/pending.h"
#include "base/process.h"
#include "fuzz/readers.h"

namespace {

const throng::test::Reader* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  using namespace throng;
  for (const test::Reader& reader : test::readers())
    if (reader.name == environment("THRONG_READER")) chosen = &reader;
  if (chosen == nullptr) throw InputError("THRONG_READER must name a reader in tests/fuzz/readers.cpp");
  for (size_t index = 0; index < chosen->examples.size(); ++index)
    write_file(Path(environment("THRONG_CORPUS")) / fmt::format("example-{}", index), chosen->examples[index]);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  try {
    chosen->read(std::string(bytes, bytes + size));
  } catch (const throng::InputError&) {
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
