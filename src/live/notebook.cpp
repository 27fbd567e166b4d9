#include "live/notebook.h"

#include <fstream>

#include "base/pending.h"

namespace throng::live {
namespace {

constexpr std::string_view draft_ending = ".draft.yaml";
constexpr std::string_view kept_ending = ".yaml";

}  // namespace

Notebook::Notebook(Path folder, std::string scene_name)
    : folder_(std::move(folder)), prefix_(std::move(scene_name) + "-") {
  prepare_to_write(named(1, draft_ending));
}

Path Notebook::named(int64_t number, std::string_view ending) const {
  return folder_ / fmt::format("{}{:03}{}", prefix_, number, ending);
}

std::optional<int64_t> Notebook::number_of(std::string_view name) const {
  if (!name.starts_with(prefix_)) return std::nullopt;
  name.remove_prefix(prefix_.size());
  const std::string_view digits = name.substr(0, name.find_first_not_of("0123456789"));
  const std::string_view ending = name.substr(digits.size());
  return digits.size() < 10 && (ending == draft_ending || ending == kept_ending) ? parse_integer(digits) : std::nullopt;
}

std::vector<std::string> Notebook::takes() const {
  std::vector<std::string> names = names_in(folder_);
  std::erase_if(names, [&](const std::string& name) { return !number_of(name); });
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return number_of(name); });
  return names;
}

Path Notebook::path_of(const std::string& name) const {
  const std::vector<std::string> names = takes();
  if (!std::ranges::contains(names, name)) throw InputError("there is no take '{}'", name);
  return folder_ / name;
}

// Another rehearsal may share the folder. Only one can make a draft, and it has its kept file before it removes that.
void Notebook::claim_number() {
  const std::vector<std::string> names = takes();
  make_folder_for(named(1, draft_ending));
  for (int64_t number = names.empty() ? 1 : number_of(names[0]).value_or(0) + 1; file_.empty(); ++number) {
    const Path draft = named(number, draft_ending);
    std::FILE* made = std::fopen(draft.c_str(), "wx");
    if (made == nullptr && errno != EEXIST) throw WorkError("cannot write '{}': {}", draft.string(), last_error());
    if (made == nullptr) continue;
    std::fclose(made);
    if (std::filesystem::exists(named(number, kept_ending)))
      std::filesystem::remove(draft);
    else
      file_ = draft;
  }
}

void Notebook::turn_page() {
  file_.clear();
  kept_ = changed_ = false;
}

void Notebook::note_change() {
  if (kept_) turn_page();
  changed_ = true;
}

std::string Notebook::list_rows(const std::vector<Played>& played) {
  std::string text;
  while (rows_.size() < played.size()) {
    const Played& cue = played[rows_.size()];
    rows_.emplace_back(cue.serial, size_ + text.size());
    text += cue_row(cue.line);
  }
  size_ += text.size();
  return text;
}

bool Notebook::mend_rows(const std::vector<Played>& played) {
  std::error_code error;
  if (std::filesystem::file_size(file_, error) != size_) return false;
  // A cue takes the place of another on its own step, so the last rows may have to go.
  while (!rows_.empty() && (rows_.size() > played.size() || rows_.back().first != played[rows_.size() - 1].serial)) {
    size_ = rows_.back().second;
    rows_.pop_back();
  }
  std::filesystem::resize_file(file_, size_, error);
  std::ofstream out(file_, std::ios::app | std::ios::binary);
  return !error && out << list_rows(played) << std::flush;
}

void Notebook::save(const Performance& performance) {
  if (!changed_) return;
  const std::vector<Played>& played = performance.script().played;
  if (file_.empty() || spares_ != performance.used_spares() || !mend_rows(played)) {
    // No file has this size, so a failure here is followed by another try.
    size_ = std::string::npos - 1;
    if (file_.empty()) claim_number();
    const std::string text = performance.text(folder_, {});
    make_folder_for(file_);
    write_file(file_, text);
    spares_ = performance.used_spares();
    rows_.clear();
    size_ = text.size();
    for (const Played& cue : played) size_ -= cue_row(cue.line).size();
    list_rows(played);
  }
  changed_ = false;
}

Path Notebook::keep(const Performance& performance, const job::Pin& pin) {
  const std::string text = performance.text(folder_, pin);
  if (kept_ && std::filesystem::exists(file_) && read_file(file_) == text) return file_;
  if (kept_) turn_page();
  changed_ = changed_ || file_.empty();
  save(performance);
  const Path kept = named(number_of(file_.filename().string()).value_or(0), kept_ending);
  write_file(kept, text);
  std::error_code ignored;
  std::filesystem::remove(std::exchange(file_, kept), ignored);
  kept_ = true;
  return file_;
}

}  // namespace throng::live
