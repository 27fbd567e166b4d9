#include "cli/command.h"
#include "cli/json.h"
#include "job/check/compare_job.h"

namespace throng::cli {
namespace {

// JSON has no infinity, so the PSNR of equal pictures is null.
Json figures(const auto& difference) {
  return {{"psnr", difference.decibels()}, {"share", difference.share_over()}, {"largest", difference.largest},
          {"patch", difference.patch},     {"shift", difference.shift()},      {"nan", difference.broken}};
}

void print_as_json(const job::Comparison& result) {
  Json all{
      {"same", result.same()}, {"differing", job::frames_text(result.differing())}, {"mismatches", result.mismatches}};
  all.update(figures(result.total()));
  all["frames"] = Json::array();
  for (const job::Comparison::Frame& frame : result.frames) {
    all["frames"].push_back({{"frame", frame.number}});
    all["frames"].back().update(figures(frame.difference));
  }
  print_json(all);
}

void print_text(const job::Comparison& result) {
  for (const job::Comparison::Frame& frame : result.frames)
    if (!frame.fault.empty() && result.frames.size() > 1)
      fmt::print("frame {}: PSNR {:.2f} dB; {}\n", frame.number, frame.difference.decibels(), frame.fault);
  for (const std::string& mismatch : result.mismatches) fmt::print("{}\n", mismatch);
  const auto total = result.total();
  if (!result.frames.empty())
    fmt::print("{}: PSNR {:.2f} dB; {:.4g}% of the pixels differ by over {} levels, and the worst by {:.3g}{}\n",
               counted(result.frames.size(), "frame"), total.decibels(), 100 * total.share_over(),
               result.tolerance.threshold, total.largest,
               total.broken > 0 ? fmt::format("; NaN or infinity in {}", total.broken) : "");
  fmt::print("{}\n", result.same() ? "They match" : "They differ");
}

}  // namespace

Command compare_command() {
  const auto job = std::make_shared<job::CompareOptions>();
  const auto json = std::make_shared<bool>();
  return {
      "compare",
      "Compare two images, sequences or videos; the status is 1 if they differ",
      "throng compare 'output/f.####.png' output/show.mov --threshold 4 --share 0.01 --heat-map output/heat.png",
      {
          {"A", "", "An image, a sequence with ####, or a video", &job->first, true},
          {"B", "", "Another", &job->second, true},
          {"--frames", "RANGE", "Only these frames of A", &job->frames},
          {"--threshold", "LEVELS", "A pixel differs if a channel is off by more, out of 255; by default 0",
           &job->threshold},
          {"--share", "SHARE", "The share of a frame's pixels that may differ, from 0 (the default) to 1", &job->share},
          {"--psnr", "DB", "The least PSNR of each frame", &job->psnr},
          {"--heat-map", "FILE.png", "Draw where the worst frame differs, or with #### each frame", &job->heat_map},
          {"--json", "", "Print the result as JSON", json.get()},
          {"--overwrite", "", "Let a heat map replace any file", &job->overwrite},
      },
      [job, json] {
        const job::Comparison result = job::compare(*job, stderr);
        (*json ? print_as_json : print_text)(result);
        return result.same() ? 0 : 1;
      }};
}

}  // namespace throng::cli
