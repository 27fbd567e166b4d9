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

}  // namespace throng::test
