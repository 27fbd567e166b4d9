#pragma once

#include "job/ledger/ledger.h"

namespace throng::job {

// Makes a ledger's video from its segments. Another process may be doing the same.
class Joiner {
 public:
  explicit Joiner(Ledger ledger);

  // Joins the segments if they are all whole, and removes them. Returns what is wanting if there is still no video.
  Survey finish(std::FILE* messages) const;
  // Makes the video from these pieces, which stay.
  void join(const std::vector<Piece>& sources, std::FILE* messages) const;
  // Whether another process has made the video since this object was, and so may have removed the segments.
  bool overtaken() const;

 private:
  void remove_segments() const;

  Ledger ledger_;
  std::filesystem::file_time_type written_at_start_;
};

}  // namespace throng::job
