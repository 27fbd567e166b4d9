#include "job/check/compare_job.h"

#include <future>

#include "job/footage.h"
#include "job/ledger/reports.h"
#include "job/options.h"
#include "job/progress.h"
#include "media/image_file.h"

namespace throng::job {
namespace {

// Two sequences are paired by number. Otherwise frames are paired in order, and go by the first side's numbers.
std::map<int64_t, int64_t> pair_up(const CompareOptions& options, const Frames& first, const Frames& second,
                                   std::vector<std::string>& mismatches) {
  const bool by_number = FramePath(options.first).numbered() && FramePath(options.second).numbered();
  Frames chosen = by_number ? united(first, second) : first;
  if (options.frames) chosen = parse_frames(*options.frames);
  std::map<int64_t, int64_t> pairs;
  Frames unpaired;
  for (const int64_t frame : chosen) {
    if (!holds(first, frame)) continue;
    const auto rank = static_cast<size_t>(std::ranges::lower_bound(first, frame) - first.begin());
    if (by_number ? holds(second, frame) : rank < second.size())
      pairs[frame] = by_number ? frame : second[rank];
    else
      unpaired.push_back(frame);
  }
  const Frames absent = without(chosen, first);
  if (!absent.empty()) mismatches.push_back(fmt::format("'{}' lacks {}", options.first, frames_phrase(absent)));
  if (!unpaired.empty()) mismatches.push_back(fmt::format("'{}' lacks {}", options.second, frames_phrase(unpaired)));
  if (!by_number && !options.frames && second.size() > first.size())
    mismatches.push_back(fmt::format("'{}' has {}, and '{}' has {}", options.first, counted(first.size(), "frame"),
                                     options.second, second.size()));
  return pairs;
}

media::Tolerance parse_tolerance(const CompareOptions& options) {
  // A least PSNR, given alone, is the whole test.
  const bool psnr_alone = options.psnr && !options.threshold;
  return {static_cast<float>(number_option("--threshold", options.threshold.value_or("0"), 0, 255)),
          number_option("--share", options.share.value_or(psnr_alone ? "1" : "0"), 0, 1),
          number_option("--psnr", options.psnr.value_or("0"), 0, 200)};
}

// Only its record can tell a video's padding from its picture.
void cut_padding(media::Still& still, const Path& file) {
  const std::optional<Record> record = read_record(file);
  const std::optional<Job> job = record ? read_job(file, record->job) : std::nullopt;
  if (!job || record->bytes != std::filesystem::file_size(file)) return;
  const Rect area = still.bounds().within({{0, 0}, job->picture.size});
  media::Image cut(area.size, !still.alpha.empty());
  for (int y = 0; y < area.size.y; ++y)
    for (int x = 0; x < area.size.x; ++x)
      cut.add({x, y}, {still[{x, y}], still.alpha.empty() ? 1 : still.alpha[still.bounds().index({x, y})]});
  still = {std::move(cut), still.depth};
}

}  // namespace

media::Difference Comparison::total() const {
  media::Difference sum;
  for (const Frame& frame : frames) sum.add(frame.difference);
  return sum;
}

Frames Comparison::differing() const {
  Frames numbers;
  for (const Frame& frame : frames)
    if (!frame.fault.empty()) numbers.push_back(frame.number);
  return numbers;
}

std::string png_of(const media::Pixels& pixels) {
  return media::encode_image("a.png", pixels, media::SequenceDelivery());
}

Comparison compare(const CompareOptions& options, std::FILE* messages) {
  Comparison result{parse_tolerance(options), {}, {}};
  const float threshold = result.tolerance.threshold;
  Footage first = Footage::at(FramePath(options.first));
  Footage second = Footage::at(FramePath(options.second));
  const std::map<int64_t, int64_t> pairs = pair_up(options, first.frames(), second.frames(), result.mismatches);
  const FramePath heat(options.heat_map.value_or(""));
  if (options.heat_map && extension_of(*options.heat_map) != ".png")
    throw InputError("--heat-map {}: the name must end in .png", *options.heat_map);
  for (const auto& pair : pairs)
    if (options.heat_map && (heat.numbered() || pair == *pairs.begin()))
      prepare_report(heat.at(pair.first), options.overwrite);

  Progress progress(messages);
  std::optional<media::Pixels> worst_map;
  std::pair<size_t, double> worst{0, -1};
  for (const auto& pair : pairs) {
    std::future<media::Still> reading = std::async(std::launch::async, [&] { return second.read(pair.second); });
    media::Still a = first.read(pair.first);
    media::Still b = reading.get();
    if (a.size != b.size) {
      cut_padding(a, first.file_of(pair.first));
      cut_padding(b, second.file_of(pair.second));
    }
    if (a.size != b.size) {
      result.mismatches.push_back(fmt::format("'{}' is {}x{}, and '{}' is {}x{}", first.file_of(pair.first).string(),
                                              a.size.x, a.size.y, second.file_of(pair.second).string(), b.size.x,
                                              b.size.y));
      break;
    }
    const media::Difference difference = media::difference(a, b, threshold);
    result.frames.push_back({pair.first, difference, result.tolerance.breach(difference)});
    if (heat.numbered()) {
      write_report(heat.at(pair.first), png_of(media::heat_map(a, b, threshold)), options.overwrite);
    } else if (const std::pair badness(difference.broken, difference.squared); options.heat_map && badness > worst) {
      worst = badness;
      worst_map = media::heat_map(a, b, threshold);
    }
    progress.update(static_cast<double>(result.frames.size()) / static_cast<double>(pairs.size()));
  }
  if (worst_map) write_report(heat.at(0), png_of(*worst_map), options.overwrite);
  return result;
}

}  // namespace throng::job
