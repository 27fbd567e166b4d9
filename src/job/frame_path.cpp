#include "job/frame_path.h"

#include "base/error.h"
#include "base/text.h"

namespace throng::job {

FramePath::FramePath(const Path& pattern) : before_(pattern.string()) {
  size_t last = before_.rfind('#');
  // A lone # before a digit, as in "take #2", is part of the name.
  const auto is_text = [&](size_t at) {
    return std::isdigit(static_cast<unsigned char>(before_[at + 1])) != 0 && (at == 0 || before_[at - 1] != '#');
  };
  while (last != std::string::npos && is_text(last)) last = std::string_view(before_).substr(0, last).rfind('#');
  if (last == std::string::npos || last < before_.size() - pattern.filename().string().size()) return;
  const size_t first = before_.find_last_not_of('#', last) + 1;
  digits_ = last + 1 - first;
  after_ = before_.substr(last + 1);
  before_.resize(first);
}

FramePath FramePath::with(std::string_view token, std::string_view name) const {
  FramePath named = *this;
  named.before_ = replaced(before_, token, name);
  named.after_ = replaced(after_, token, name);
  return named;
}

Path FramePath::at(int64_t number) const {
  return numbered() ? fmt::format("{}{:0{}}{}", before_, number, digits_, after_) : before_;
}

Frames FramePath::numbers() const {
  const size_t stem = before_.size() - (before_.rfind('/') + 1);
  Frames found;
  for (const std::string& name : names_in(at(0).parent_path())) {
    if (name.size() <= stem + after_.size()) continue;
    const int64_t number = parse_integer(name.substr(stem, name.size() - stem - after_.size())).value_or(-1);
    if (number >= 0 && at(number).filename() == name) found.push_back(number);
  }
  return in_order(std::move(found));
}

}  // namespace throng::job
