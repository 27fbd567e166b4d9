#include "job/shipment.h"

#include <future>

#include "base/parallel.h"
#include "job/deliveries.h"
#include "job/options.h"
#include "job/progress.h"

namespace throng::job {
namespace {

constexpr std::string_view screen_token = "{screen}";

void clear_image(media::Image& image) {
  parallel_chunks(image.pixels.size(), 1U << 18U, [&](size_t begin, size_t end) {
    std::fill_n(&image.pixels[begin], end - begin, Rgb(0));
    if (!image.alpha.empty()) std::fill_n(&image.alpha[begin], end - begin, 0.0F);
  });
}

}  // namespace

double OutputOptions::scale_factor() const { return number_option("--scale", scale.value_or("1"), 0.001, 100); }

Shipment::Shipment(const OutputOptions& options, const Framing& framing, const Frames& frames, Rate fps, bool clear)
    : framing_(framing), frames_(frames) {
  media::VideoTags tags;
  if (options.timecode) tags.timecode.emplace(*options.timecode, fps);
  const int64_t start_number = integer_option("--start-number", options.start_number.value_or("0"), 0, 1'000'000'000);
  const std::vector<DeliveryPtr> deliveries = match_deliveries(options.paths, options.deliveries);
  for (size_t index = 0; index < options.paths.size(); ++index) {
    const std::string& path = options.paths[index];
    Output::Plan plan{FramePath(path), deliveries[index], {}, fps, tags, start_number, options.overwrite};
    if (path.find(screen_token) == std::string::npos) {
      add_output(options, plan, std::nullopt, clear);
      continue;
    }
    for (size_t part = 0; part < framing.parts().size(); ++part) {
      plan.path = FramePath(path).with(screen_token, framing.parts()[part].screen->name);
      add_output(options, plan, part, clear);
    }
  }
}

void Shipment::add_output(const OutputOptions& options, Output::Plan plan, std::optional<size_t> alone, bool clear) {
  const Framing::Part& part = framing_.parts()[alone.value_or(0)];
  const Int2 size = alone ? part.area.size : framing_.size();
  const std::string name = plan.path.pattern();
  std::vector<Int2> screen_sizes;
  for (const Framing::Part& each : framing_.parts())
    if (!alone) screen_sizes.push_back(each.area.size);
  check_limits(name, *plan.delivery, size, plan.fps, options.scale_factor(), screen_sizes);

  plan.pixels = plan.delivery->pixel_format(size, clear);
  if (plan.pixels.size != size)
    remarks_.push_back(
        fmt::format("'{}' is padded from {}x{} to {}x{} for its codec, with black at the right and bottom", name,
                    size.x, size.y, plan.pixels.size.x, plan.pixels.size.y));
  // A player wraps the whole picture round the sphere, so only the whole screen by itself may be tagged.
  if (part.whole() && size == part.screen->size && (alone || part.quarter_turns == 0)) {
    if (part.screen->sphere) plan.tags.sphere = part.screen->sphere->fov;
    plan.tags.stereo = part.screen->stereo;
  }

  std::unique_ptr<Output> output = Output::open(plan, frames_, remarks_);
  // Two names that differ only in their count of # meet once the numbers are long enough.
  const Path last =
      std::filesystem::weakly_canonical(std::filesystem::absolute(plan.path.at(frames_.back() + plan.start_number)));
  if (std::find(taken_.begin(), taken_.end(), last) != taken_.end()) throw InputError("-o {} is given twice", name);
  taken_.push_back(last);

  auto print = std::find_if(prints_.begin(), prints_.end(),
                            [&](const Print& each) { return each.alone == alone && each.format == plan.pixels; });
  if (print == prints_.end()) print = prints_.insert(print, {alone, plan.pixels, {}});
  print->outputs.push_back(std::move(output));
}

void Shipment::run(const Painter& painter, std::FILE* messages) {
  for (const std::string& remark : remarks_)
    if (messages != nullptr) fmt::print(messages, "Note: {}\n", remark);
  const bool alpha = std::any_of(prints_.begin(), prints_.end(), [](const Print& print) { return print.format.alpha; });
  std::vector<media::Image> images;
  for (const Framing::Part& part : framing_.parts()) images.emplace_back(part.area.size, alpha);

  Progress progress(messages, "Progress");
  std::future<void> writing;
  for (size_t index = 0; index < frames_.size(); ++index) {
    const int64_t frame = frames_[index];
    if (index > 0) std::for_each(images.begin(), images.end(), clear_image);
    const media::Grade grade = painter(frame, images, [&](double share) {
      progress.update((static_cast<double>(index) + 0.99 * share) / static_cast<double>(frames_.size()));
    });
    // Waiting here keeps one frame in hand, however slow the encoder or the disk.
    if (writing.valid()) writing.get();
    std::vector<media::Pixels> developed;
    for (const Print& print : prints_)
      developed.push_back(media::develop(framing_.layers(images, print.alone), grade, print.format));
    writing = std::async(std::launch::async, [this, frame, developed = std::move(developed)]() mutable {
      for (size_t print = 0; print < prints_.size(); ++print) {
        const media::Pixels pixels = std::move(developed[print]);
        for (const auto& output : prints_[print].outputs) output->write(frame, pixels);
      }
    });
  }
  writing.get();
  progress.update(1);
}

}  // namespace throng::job
