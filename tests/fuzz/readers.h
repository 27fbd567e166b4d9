#pragma once

#include <functional>
#include <string>
#include <vector>

namespace throng::test {

// One of the readers that throng has of its own. Given any bytes, it must accept them or throw InputError.
struct Reader {
  std::string name;
  std::function<void(const std::string&)> read;
  // Sound inputs, to start from.
  std::vector<std::string> examples;
};

const std::vector<Reader>& readers();

// Which kinds of note a text reads as. Mere damage would fail its checksum, so it is first given one that fits.
struct Notes {
  bool record;
  bool job;
  bool claim;
};
Notes notes_in(const std::string& text);

}  // namespace throng::test
