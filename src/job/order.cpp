#include "job/order.h"

#include <set>

#include "base/lists.h"
#include "base/process.h"
#include "job/memory.h"
#include "job/options.h"

namespace throng::job {
namespace {

Job job_for(const OutputOptions& options, const Order& order, const FramePath& path, const media::Delivery& delivery,
            const Picture& picture) {
  const std::optional<std::string> timecode =
      options.timecode ? std::optional(media::Timecode(*options.timecode, order.fps).text()) : std::nullopt;
  const int64_t start_number = integer_option("--start-number", options.start_number.value_or("0"), 0, 1'000'000'000);
  Recipe recipe = order.recipe;
  recipe.put("build", program_build());
  recipe.put("fps", order.fps.text());
  recipe.put("picture", picture.text());
  recipe.put("--timecode", timecode.value_or(""));
  if (path.numbered() && start_number != 0) recipe.put("--start-number", std::to_string(start_number));
  for (const auto& [key, setting] : delivery.settings)
    if (key != "extensions" && !key.starts_with("limits")) recipe.put("delivery." + key, setting);
  Job job{recipe, order.fps, timecode, path.numbered() ? start_number : 0, picture};
  if (options.audio && media::names_a_video(path.pattern())) add_audio(job, *options.audio, order.frames);
  return job;
}

Output::Plan plan_of(const OutputOptions& options, const Order& order, const FramePath& path,
                     const DeliveryPtr& delivery, const Picture& picture) {
  const auto screen_sizes = mapped(picture.parts, [](const Picture::Part& part) { return part.area.size; });
  check_limits(path.pattern(), *delivery, picture.size, order.fps, options.scale_factor(), screen_sizes);
  Output::Plan plan{Ledger(path, job_for(options, order, path, *delivery, picture), order.frames, options.replace()),
                    delivery, delivery->pixel_format(picture.size, picture.clear)};
  if (const media::VideoFormat format = plan.video_format(); format.delivery)
    plan.remarks = media::check_video(path.at(0), format, plan.ledger.job().tags(order.frames));
  else if (plan.ledger.is_video())
    throw InputError("cannot write '{}': that is a video's extension, but its delivery is for images", path.pattern());
  return plan;
}

void refuse_misspelt_token(const std::string& path) {
  if (lowercase(replaced(path, screen_token, "")).contains("{screen"))
    throw InputError("-o {}: for a file a screen, write {}", path, screen_token);
}

// Two names that differ only in their count of # meet once the numbers are long enough.
void refuse_namesakes(const std::vector<Output::Plan>& plans) {
  std::set<Path> taken;
  for (const Output::Plan& plan : plans) {
    const Ledger& ledger = plan.ledger;
    const Path last = ledger.path().at(ledger.frames().back() + ledger.job().start_number);
    if (!taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(last))).second)
      throw InputError("-o {} is given twice", ledger.path().pattern());
  }
}

}  // namespace

void add_audio(Job& job, const std::string& file, const Frames& frames) {
  if (frames != from_to(frames.front(), frames.back()))
    throw InputError("--audio needs frames with no gaps, not {}", frames_text(frames));
  job.recipe.put("--audio", audio_checksum(file));
  job.fingerprint = job.recipe.fingerprint();
  job.audio = std::filesystem::absolute(file);
}

double OutputOptions::scale_factor() const { return number_option("--scale", scale.value_or("1"), 0.001, 100); }

Replace OutputOptions::replace() const {
  if (!overwrite) return Replace::nothing;
  return resume ? Replace::foreign : Replace::everything;
}

std::vector<Output::Plan> plan_outputs(const OutputOptions& options, const Order& order) {
  require_memory({.pixels = static_cast<double>(Rect{{0, 0}, order.picture.size}.area())});
  const std::vector<DeliveryPtr> deliveries = match_deliveries(options.paths, options.deliveries);
  const bool video = std::ranges::any_of(options.paths, media::names_a_video);
  if (options.audio && !video) throw InputError("--audio is for a video, and no -o is one");
  const auto shard = options.shard ? std::optional(shard_of(order.frames, *options.shard, video)) : std::nullopt;
  std::vector<Output::Plan> plans;
  for (size_t index = 0; index < options.paths.size(); ++index) {
    refuse_misspelt_token(options.paths[index]);
    const FramePath path(options.paths[index]);
    if (!options.paths[index].contains(screen_token)) {
      plans.push_back(plan_of(options, order, path, deliveries[index], order.picture));
      continue;
    }
    for (size_t part = 0; part < order.picture.parts.size(); ++part) {
      plans.push_back(plan_of(options, order, path.with(screen_token, order.picture.parts[part].screen),
                              deliveries[index], order.picture.alone(part)));
      plans.back().first_part = part;
    }
  }
  for (Output::Plan& plan : plans) plan.shard = shard;
  refuse_namesakes(plans);
  return plans;
}

}  // namespace throng::job
