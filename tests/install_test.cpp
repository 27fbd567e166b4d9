#include "live/osc/packet.h"
#include "support/hap.h"
#include "support/runs.h"

namespace throng {
namespace {

void say_skipped(const std::string& what) {
#ifdef SKIP
  SKIP(what);
#else
  WARN(what);
#endif
}

}  // namespace

TEST_CASE("an installed throng uses its own scenes and module, wherever its prefix is moved") {
  const test::Folder folder;
  const Path build = Path(THRONG_PROGRAM).parent_path();
  REQUIRE(folder.run({"cmake", "--install", build, "--prefix", folder / "first"}).status == 0);
  std::filesystem::rename(folder / "first", folder / "déjà là");
  folder.write("déjà là/share/throng/scenes/own.yaml", "extends: projection-test\nlayout: dome-4k");
  const std::vector<std::string> job{
      folder / "déjà là/bin/throng", "render", "own", "--frames", "0", "--scale", "0.01", "--overwrite", "-o", "a.png"};
  CHECK(folder.run(job).status == 0);
  // Another machine may lack the compiler.
  const std::string libraries = folder.run({"ldd", job[0]}).out;
  CHECK_THAT(libraries, has_text("déjà là/bin/../lib/throng/libstdc++") || has_text("libstdc++.so.6 => /lib") ||
                            has_text("libstdc++.so.6 => /usr/lib"));
  std::filesystem::remove(folder / "déjà là/lib/throng/images.so");
  CHECK_THAT(folder.run(job).err, has_text("lib/throng/images.so"));
}

TEST_CASE("throng loads no library from the working folder") {
  const test::Folder folder;
  for (const char* name : {"libm.so.6", "libdl.so.2", "libz.so.1"}) folder.write(name, "not a library");
  test::done(folder, "testcard hd --scale 0.1 --frames 0 -o a.png");
}

TEST_CASE("HAP is tested, unless this system's FFmpeg cannot write it") {
  const test::Folder folder;
  const std::string job = "testcard hd --scale 0.1 --frames 0 -o a.mov --delivery hap";
  if (test::has_hap()) {
    test::done(folder, job);
    return;
  }
  test::check_refused(folder, job, "has no video encoder 'hap'");
  say_skipped("This FFmpeg has no HAP encoder, so the other tests leave HAP out");
}

TEST_CASE("OSC is tested, unless this system has no liblo") {
  const std::string lack = live::has_osc() ? "--osc must be" : "--osc needs liblo";
  test::check_refused(test::Folder(), "rehearse couzin --osc none", lack);
  if (!live::has_osc()) say_skipped("This system has no liblo, so the tests of OSC are not built");
}

}  // namespace throng
