#include "job/checkpoints.h"

#include "base/pending.h"
#include "base/process.h"
#include "job/progress.h"

namespace throng::job {
namespace {

constexpr double seconds_between = 5;

// It covers the name too, so a state under another's name is damaged.
std::string seal_of(const std::string& name, std::string_view state) {
  return hash_text(hash_bytes(name) ^ hash_bytes(state));
}

}  // namespace

Checkpoints::Checkpoints(Path folder, const Take& take, std::FILE* messages)
    : folder_(std::move(folder)),
      take_(take),
      inputs_(take.inputs(Take::Concern::motion)),
      steps_between_(std::llround(seconds_between * take.scene().world.step_rate)),
      messages_(messages) {
  inputs_.put("build", program_build());
}

std::string Checkpoints::name_of(int64_t step) const {
  Recipe recipe = inputs_;
  take_.add_cues(recipe, Take::Concern::motion, static_cast<double>(step - 1) / take_.scene().world.step_rate);
  return fmt::format("{}.{}.state", recipe.fingerprint(), step);
}

std::optional<std::string> Checkpoints::find(int64_t after, int64_t before) const {
  // A kept state is one step short of a whole interval, since a frame needs the step before it.
  for (int64_t step = before / steps_between_ * steps_between_ - 1; loading_ && step > after && step >= -1;
       step -= steps_between_) {
    const std::string name = name_of(step);
    std::error_code error;
    if (step >= before || !std::filesystem::is_regular_file(folder_ / name, error)) continue;
    try {
      const std::string bytes = read_file(folder_ / name);
      const size_t seal = hash_text(0).size();
      if (bytes.size() > seal && bytes.starts_with(seal_of(name, std::string_view(bytes).substr(seal))))
        return bytes.substr(seal);
      std::filesystem::remove(folder_ / name, error);
    } catch (const InputError& failure) {
      note(messages_, failure.what());
    }
  }
  return std::nullopt;
}

void Checkpoints::offer(const sim::World& world) {
  if (!saving_ || world.next_step() < -1 || (world.next_step() + 1) % steps_between_ != 0) return;
  const std::string name = name_of(world.next_step());
  std::error_code error;
  if (std::filesystem::exists(folder_ / name, error)) return;
  try {
    const std::string state = world.save();
    make_folder_for(folder_ / name);
    write_file(folder_ / name, seal_of(name, state) + state);
    sweep_drafts({folder_ / name});
  } catch (const WorkError& failure) {
    note(messages_, fmt::format("going on without saving checkpoints: {}", failure.what()));
    saving_ = false;
  }
}

std::unique_ptr<Checkpoints> open_checkpoints(const std::optional<std::string>& folder, const Take& take,
                                              std::FILE* messages) {
  if (!folder) return nullptr;
  std::error_code error;
  if (std::filesystem::exists(*folder, error) && !std::filesystem::is_directory(*folder, error))
    throw InputError("--checkpoints {}: it must be a folder", *folder);
  return std::make_unique<Checkpoints>(*folder, take, messages);
}

}  // namespace throng::job
