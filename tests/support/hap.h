#pragma once

#include "support/folder.h"

namespace throng::test {

// conda-forge's FFmpeg has no encoder for it.
inline bool has_hap() {
  static const bool has = Folder().run({"ffmpeg", "-v", "error", "-encoders"}).out.contains(" hap ");
  return has;
}

// A test that is about something else uses another codec whose frames stand alone.
inline std::string hap_or_prores(const std::string& hap) { return has_hap() ? hap : "prores-4444"; }

}  // namespace throng::test
