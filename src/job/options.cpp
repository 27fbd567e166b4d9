#include "job/options.h"

#include "base/text.h"

namespace throng::job {

double number_option(std::string_view name, const std::string& text, double low, double high) {
  const std::optional<double> value = parse_number(text);
  if (!value || *value < low || *value > high)
    throw InputError("{} must be a number from {} to {}, not '{}'", name, low, high, text);
  return *value;
}

int64_t integer_option(std::string_view name, const std::string& text, int64_t low, int64_t high) {
  const std::optional<int64_t> value = parse_integer(text);
  if (!value || *value < low || *value > high)
    throw InputError("{} must be a whole number from {} to {}, not '{}'", name, low, high, text);
  return *value;
}

Rate rate_option(std::string_view name, const std::string& text) {
  const std::optional<Rate> rate = Rate::parse(text);
  if (!rate)
    throw InputError("{} must be a rate from 0.01 to 1000, such as 25, 29.97 or 30000/1001, not '{}'", name, text);
  return *rate;
}

size_t choice_option(std::string_view name, const std::string& text, const std::vector<std::string>& names) {
  return config::choose(config::Node::scalar(text, {std::string(name)}), {"it"}, names);
}

}  // namespace throng::job
