#include "fuzz/readers.h"

#include "base/error.h"
#include "base/random.h"
#include "support/catch.h"

namespace throng {
namespace {

std::string damaged(std::string bytes, Key key) {
  for (uint32_t edit = 0; edit <= key.bits() % 3 && !bytes.empty(); ++edit) {
    const auto draw = [&](std::string_view purpose) { return key.with(edit).with(purpose).bits(); };
    const size_t at = draw("at") % bytes.size();
    const std::array<std::string, 4> patches{
        "", {static_cast<char>(draw("byte"))}, "-9e9", bytes.substr(draw("from") % bytes.size(), 8)};
    const std::string& patch = patches[draw("patch") % patches.size()];
    bytes.replace(at, draw("over") % 2 == 0 ? patch.size() : draw("length") % 5, patch);
  }
  return bytes;
}

}  // namespace

TEST_CASE("a record with a number that cannot be, or nested without end, counts as none") {
  const auto with_bytes = [](const std::string& bytes) {
    return test::notes_in(R"({"version": 1, "job": "", "frames": "0", "checksum": "", "grade": {}, "bytes": )" + bytes +
                          "}")
        .record;
  };
  CHECK(with_bytes("9"));
  for (const char* bytes : {"9e38", "9.5", "-1", "18446744073709551615"}) CHECK_FALSE(with_bytes(bytes));
  CHECK_FALSE(with_bytes(std::string(1000000, '[') + std::string(1000000, ']')));
}

TEST_CASE("each reader takes its examples, and takes or refuses them when they are damaged") {
  for (const test::Reader& reader : test::readers()) {
    CAPTURE(reader.name);
    for (const std::string& example : reader.examples) {
      CHECK_NOTHROW(reader.read(example));
      if (reader.name != "records") continue;
      const test::Notes notes = test::notes_in(example);
      CHECK((notes.record || notes.job || notes.claim));
    }
    int refused = 0;
    for (uint64_t trial = 0; trial < 300; ++trial) {
      CAPTURE(trial);
      try {
        reader.read(damaged(reader.examples[trial % reader.examples.size()], Key(trial)));
      } catch (const InputError&) {
        ++refused;
      }
    }
    // A damaged record counts as none.
    CHECK((refused > 0 || reader.name == "records"));
  }
}

}  // namespace throng
