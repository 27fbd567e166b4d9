#pragma once

#include <map>

#include "job/frames.h"
#include "media/develop.h"

namespace throng::job {

// One case's golden frames and hashes. For a suite `a/show.yaml`, they are in `a/show.golden/CASE`.
class GoldenStore {
 public:
  struct Golden {
    std::string hash;
    media::Still still;
  };

  // Throws InputError.
  GoldenStore(const Path& suite, const std::string& name);

  // Throws InputError if there is none.
  Golden read(int64_t frame) const;
  void write(int64_t frame, const std::string& hash, std::string_view png);
  void keep_only(const Frames& frames);

 private:
  Path image_path(int64_t frame) const;
  void write_hashes() const;

  Path folder_;
  std::map<int64_t, std::string> hashes_;
};

}  // namespace throng::job
