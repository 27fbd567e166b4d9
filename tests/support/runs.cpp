#include "support/runs.h"

namespace throng::test {

Ran done(const Folder& folder, const std::string& arguments) {
  Ran ran = folder.throng(arguments);
  CAPTURE(arguments, ran.out, ran.err);
  REQUIRE(ran.status == 0);
  return ran;
}

void check_refused(const Folder& folder, const std::string& arguments, const std::string& message) {
  const std::vector<std::string> before = folder.all_files();
  const Ran ran = folder.throng(arguments);
  CAPTURE(arguments);
  CHECK(ran.status == 2);
  CHECK_THAT(ran.err, has_text(message));
  CHECK(std::ranges::count(ran.err, '\n') == 1);
  CHECK(ran.out.empty());
  CHECK(folder.all_files() == before);
}

void check_same_files(const Folder& a, const Folder& b) {
  REQUIRE(a.all_files() == b.all_files());
  for (const std::string& name : a.all_files()) {
    CAPTURE(name);
    CHECK((a.read(name) == b.read(name)));
  }
}

std::string probed(const Folder& folder, const std::string& file, const std::string& entries) {
  return folder
      .run({"ffprobe", "-v", "error", "-select_streams", "v", "-count_frames", "-show_entries", entries, "-of",
            "csv=p=0", file})
      .out;
}

std::string frame_hashes(const Folder& folder, const std::string& file) {
  const Ran ran = folder.run({"ffmpeg", "-v", "error", "-i", file, "-map", "0:v", "-f", "framemd5", "-"});
  CHECK(ran.err.empty());
  return ran.out;
}

}  // namespace throng::test
