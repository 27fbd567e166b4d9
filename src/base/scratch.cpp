#include "base/scratch.h"

#include <cstdlib>

#include "base/error.h"

namespace throng {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "throng-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw WorkError("cannot make a folder like '{}': {}", name, last_error());
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code error;
  std::filesystem::remove_all(path_, error);
}

}  // namespace throng
