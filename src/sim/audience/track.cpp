#include "sim/audience/track.h"

#include <map>

#include "base/error.h"
#include "base/files.h"
#include "base/lists.h"
#include "base/text.h"

namespace throng::sim {
namespace {

enum Column : size_t { time_column, id_column, x_column, y_column, z_column, touch_column };
const std::vector<std::string> column_names{"time", "id", "x", "y", "z", "touch"};

std::vector<std::string> cells_of(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char letter : line) {
    if (letter == '"')
      quoted = !quoted;
    else if (letter == separator && !quoted)
      cells.emplace_back();
    else
      cells.back() += letter;
  }
  for (std::string& cell : cells) cell = lowercase(trim(cell));
  return cells;
}

class Reader {
 public:
  explicit Reader(const Path& file) : file_(file.string()) {}

  void read(std::string_view line) {
    ++line_;
    if (line.find_first_not_of(" \t,;\"") == std::string_view::npos) return;
    if (header_.empty()) return read_header(line);
    cells_ = cells_of(line, separator_);
    while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
    if (cells_.size() > header_.size())
      fail(fmt::format("it has {} cells, but the header has {}; between commas, decimals take a point", cells_.size(),
                       header_.size()));
    if (cell(id_column).empty()) fail("its id is empty");
    const Vec3 position(number(x_column), cell(y_column).empty() ? hand_height : number(y_column), number(z_column));
    by_id_[cell(id_column)].samples.push_back({number(time_column), position, touching()});
  }

  std::vector<Track> tracks() {
    if (header_.empty() && !likeliest_header_.fault.empty()) throw InputError("{}", likeliest_header_.fault);
    if (header_.empty()) throw InputError("{}: the track is empty; it needs a header of {}", file_, join(column_names));
    std::vector<Track> all;
    for (auto& entry : by_id_) {
      std::vector<Track::Sample>& samples = entry.second.samples;
      std::ranges::stable_sort(samples, {}, &Track::Sample::time);
      all.push_back(std::move(entry.second));
    }
    std::ranges::stable_sort(all, {}, [](const Track& track) { return track.samples[0].time; });
    return all;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError("{}:{}: {}", file_, line_, cause); }

  // A title or notes may stand above it.
  void read_header(std::string_view line) {
    const size_t first = line.find_first_of(",;\t");
    separator_ = first == std::string_view::npos ? ',' : line[first];
    const std::vector<std::string> cells = cells_of(line, separator_);
    std::vector<Column> lacking{time_column, id_column, x_column, z_column};
    std::erase_if(lacking, [&](Column column) { return std::ranges::contains(cells, column_names[column]); });
    if (lacking.empty())
      header_ = cells;
    else if (lacking.size() < likeliest_header_.lacking)
      likeliest_header_ = {
          lacking.size(),
          fmt::format("{}:{}: the header has no '{}'; the columns are {}, of which y and touch may be left out", file_,
                      line_, column_names[lacking[0]], join(column_names))};
  }

  std::string cell(Column column) const {
    const size_t place = position_in(header_, column_names[column]);
    return place < cells_.size() ? cells_[place] : "";
  }

  // A comma that has not parted two cells is a decimal point.
  double number(Column column) const {
    const std::optional<double> value = parse_number(replaced(cell(column), ",", "."));
    if (!value || std::abs(*value) > 1e7)
      fail(fmt::format("{} must be a number of at most 1e7, not '{}'", column_names[column], cell(column)));
    return *value;
  }

  bool touching() const {
    const std::string word = cell(touch_column);
    if (word == "true" || word == "yes") return true;
    if (word.empty() || word == "false" || word == "no") return false;
    return number(touch_column) != 0;
  }

  std::string file_;
  int line_ = 0;
  char separator_ = ',';
  std::vector<std::string> header_;
  // Of the lines that were no header, the first that came nearest.
  struct {
    size_t lacking = column_names.size();
    std::string fault;
  } likeliest_header_;
  std::vector<std::string> cells_;
  std::map<std::string, Track> by_id_;
};

auto first_after(const std::vector<Track::Sample>& samples, double time) {
  return std::ranges::partition_point(samples, [&](const Track::Sample& sample) { return sample.time <= time; });
}

}  // namespace

std::optional<Track::Sample> Track::at(double time) const {
  const auto next = first_after(samples, time);
  // The last holds for a moment, so that a track of one row is seen.
  if (next == samples.begin() || time > samples.back().time + 0.5) return std::nullopt;
  Sample sample = *(next - 1);
  if (next != samples.end())
    sample.position = glm::mix(sample.position, next->position,
                               static_cast<float>((time - sample.time) / (next->time - sample.time)));
  return sample;
}

bool Track::touches_between(double after, double until) const {
  for (auto sample = first_after(samples, after); sample != samples.end() && sample->time <= until; ++sample)
    if (sample->touching && (sample == samples.begin() || !(sample - 1)->touching)) return true;
  return false;
}

std::vector<Track> read_tracks(const Path& file) {
  const std::string text = read_lines(file, 1024);
  if (text.contains('\0')) throw InputError("{}: the track is not text; save it as CSV", file.string());
  Reader reader(file);
  for (const std::string_view line : split(text, '\n')) reader.read(line);
  return reader.tracks();
}

}  // namespace throng::sim
