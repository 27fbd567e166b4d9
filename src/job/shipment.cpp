#include "job/shipment.h"

#include <future>

#include "base/parallel.h"
#include "base/phases.h"
#include "base/process.h"
#include "job/memory.h"
#include "job/options.h"
#include "job/progress.h"
#include "media/image_file.h"

namespace throng::job {
namespace {

void clear_image(media::Image& image) {
  parallel_chunks(image.pixels.size(), 1U << 18U, [&](size_t begin, size_t end) {
    std::fill_n(&image.pixels[begin], end - begin, Rgb(0));
    if (!image.alpha.empty()) std::fill_n(&image.alpha[begin], end - begin, 0.0F);
    for (media::Pass& pass : image.passes) std::fill_n(&pass.values[begin], end - begin, Vec4(0));
  });
}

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

Shipment::Shipment(const OutputOptions& options, Order order, std::FILE* messages)
    : order_(std::move(order)), messages_(messages) {
  require_memory({.pixels = static_cast<double>(Rect{{0, 0}, order_.picture.size}.area())});
  const std::vector<DeliveryPtr> deliveries = match_deliveries(options.paths, options.deliveries);
  const bool video = std::any_of(options.paths.begin(), options.paths.end(), media::names_a_video);
  stills_ = !std::all_of(options.paths.begin(), options.paths.end(), media::names_a_video);
  if (options.audio && !video) throw InputError("--audio is for a video, and no -o is one");
  if (options.shard) shard_ = shard_of(order_.frames, *options.shard, video);
  for (size_t index = 0; index < options.paths.size(); ++index) {
    const FramePath path(options.paths[index]);
    if (options.paths[index].find(screen_token) == std::string::npos) {
      add_output(options, path, deliveries[index], order_.picture, 0);
      continue;
    }
    for (size_t part = 0; part < order_.picture.parts.size(); ++part)
      add_output(options, path.with(screen_token, order_.picture.parts[part].screen), deliveries[index],
                 order_.picture.alone(part), part);
  }
}

void Shipment::add_output(const OutputOptions& options, const FramePath& path, const DeliveryPtr& delivery,
                          const Picture& picture, size_t first_part) {
  const std::string name = path.pattern();
  std::vector<Int2> screen_sizes;
  for (const Picture::Part& part : picture.parts) screen_sizes.push_back(part.area.size);
  check_limits(name, *delivery, picture.size, order_.fps, options.scale_factor(), screen_sizes);

  const media::PixelFormat format = delivery->pixel_format(picture.size, picture.clear);
  const Ledger ledger(path, job_for(options, order_, path, *delivery, picture), order_.frames, options.replace());
  std::unique_ptr<Output> output = Output::open({ledger, delivery, format, shard_}, messages_);
  // Two names that differ only in their count of # meet once the numbers are long enough.
  const Path last = std::filesystem::weakly_canonical(
      std::filesystem::absolute(path.at(order_.frames.back() + ledger.job().start_number)));
  if (std::find(taken_.begin(), taken_.end(), last) != taken_.end()) throw InputError("-o {} is given twice", name);
  taken_.push_back(last);
  work_ = united(work_, output->work());

  auto print = std::find_if(prints_.begin(), prints_.end(), [&](const Print& each) {
    return each.first_part == first_part && each.picture == picture && each.format == format;
  });
  if (print == prints_.end()) print = prints_.insert(print, {first_part, picture, format, {}});
  print->outputs.push_back(std::move(output));
}

bool Shipment::keeps_passes() const {
  return std::any_of(prints_.begin(), prints_.end(), [](const Print& print) { return print.format.linear(); });
}

void Shipment::paint_all(const Painter& painter) {
  std::vector<media::Image> images = order_.picture.blank_images(
      order_.picture.clear ||
      std::any_of(prints_.begin(), prints_.end(), [](const Print& print) { return print.format.alpha; }));
  Progress progress(messages_);
  std::future<void> writing;
  std::atomic<bool> unprepared = stills_;
  bool painted = false;
  for (size_t index = 0; index < work_.size(); ++index) {
    const int64_t frame = work_[index];
    if (std::exchange(painted, order_.adds)) std::for_each(images.begin(), images.end(), clear_image);
    const media::Grade grade = painter(frame, images, [&](double share) {
      // One thread does this while the others paint.
      if (unprepared.exchange(false)) media::prepare_image_files();
      progress.update((static_cast<double>(index) + 0.99 * share) / static_cast<double>(work_.size()));
    });
    // Waiting here keeps one frame in hand, however slow the encoder or the disk.
    if (writing.valid()) writing.get();
    std::vector<std::pair<Output*, std::shared_ptr<const media::Pixels>>> due;
    for (const Print& print : prints_) {
      std::shared_ptr<const media::Pixels> pixels;
      for (const auto& output : print.outputs) {
        if (!holds(output->work(), frame)) continue;
        if (!pixels)
          pixels = std::make_shared<media::Pixels>(media::develop(
              print.picture.layers(std::span(images).subspan(print.first_part), order_.dither), grade, print.format));
        due.emplace_back(output.get(), pixels);
      }
    }
    writing = std::async(std::launch::async, [frame, grade, due = std::move(due)]() mutable {
      for (auto& [output, pixels] : due) output->write(frame, *std::exchange(pixels, nullptr), grade);
    });
  }
  writing.get();
  progress.update(1);
}

void Shipment::run(const Painter& painter, std::string_view verb) {
  for (const Print& print : prints_) {
    for (const auto& output : print.outputs) {
      output->ledger().claim();
      if (const Int2 size = print.picture.size; print.format.size != size && !output->work().empty())
        note(messages_,
             fmt::format("'{}' is padded from {}x{} to {}x{} for its codec, with black at the right and bottom",
                         output->ledger().path().pattern(), size.x, size.y, print.format.size.x, print.format.size.y));
    }
  }
  const InPhase phase(Phase::encoding);
  if (!work_.empty()) paint_all(painter);
  for (const Print& print : prints_)
    for (const auto& output : print.outputs) output->finish(messages_);

  if (messages_ == nullptr) return;
  const size_t done_before = without(shard_.value_or(order_.frames), work_).size();
  fmt::print(messages_, "{} {} of {}x{} in {:.1f} s{}\n", verb, counted(work_.size(), "frame"), order_.picture.size.x,
             order_.picture.size.y, seconds_since(began_),
             done_before > 0 ? fmt::format("; {} already done", done_before) : "");
}

}  // namespace throng::job
