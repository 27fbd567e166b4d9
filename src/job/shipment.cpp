#include "job/shipment.h"

#include <future>

#include "base/parallel.h"
#include "base/phases.h"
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

}  // namespace

Shipment::Shipment(const OutputOptions& options, Order order, std::FILE* messages)
    : order_(std::move(order)), messages_(messages) {
  const std::vector<Output::Plan> plans = plan_outputs(options, order_);
  for (const Output::Plan& plan : plans) add_output(plan);
  done_before_ = without(plans.at(0).shard.value_or(order_.frames), work_).size();
}

void Shipment::add_output(const Output::Plan& plan) {
  std::unique_ptr<Output> output = Output::open(plan, messages_);
  work_ = united(work_, output->work());
  stills_ |= !plan.ledger.is_video();
  const Picture& picture = plan.ledger.job().picture;
  auto print = std::ranges::find_if(prints_, [&](const Print& each) {
    return each.first_part == plan.first_part && each.picture == picture && each.format == plan.pixels;
  });
  if (print == prints_.end()) print = prints_.insert(print, {plan.first_part, picture, plan.pixels, {}});
  print->outputs.push_back(std::move(output));
}

bool Shipment::keeps_passes() const {
  return std::ranges::any_of(prints_, [](const Print& print) { return print.format.linear(); });
}

void Shipment::paint_all(const Painter& painter) {
  std::vector<media::Image> images = order_.picture.blank_images(
      order_.picture.clear || std::ranges::any_of(prints_, [](const Print& print) { return print.format.alpha; }));
  Progress progress(messages_);
  std::future<void> writing;
  std::atomic<bool> unprepared = stills_;
  bool painted = false;
  for (size_t index = 0; index < work_.size(); ++index) {
    const int64_t frame = work_[index];
    if (std::exchange(painted, order_.adds)) std::ranges::for_each(images, clear_image);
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
  fmt::print(messages_, "{} {} of {}x{} in {:.1f} s{}\n", verb, counted(work_.size(), "frame"), order_.picture.size.x,
             order_.picture.size.y, seconds_since(began_),
             done_before_ > 0 ? fmt::format("; {} already done", done_before_) : "");
}

}  // namespace throng::job
