#include "base/rate.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "base/text.h"

namespace throng {
namespace {

std::optional<Rate> reduced(int64_t frames, int64_t seconds) {
  if (frames < 1 || seconds < 1 || frames > 1'000'000 || seconds > 1'000'000) return std::nullopt;
  if (frames > 1000 * seconds || 100 * frames < seconds) return std::nullopt;
  const int64_t common = std::gcd(frames, seconds);
  return Rate{static_cast<int>(frames / common), static_cast<int>(seconds / common)};
}

}  // namespace

std::optional<Rate> Rate::parse(std::string_view text) {
  if (const std::vector<std::string_view> parts = split(text, '/'); parts.size() == 2)
    return reduced(parse_integer(parts[0]).value_or(0), parse_integer(parts[1]).value_or(0));
  const double value = parse_number(text).value_or(0);
  if (value <= 0 || value > 1000) return std::nullopt;
  for (const int whole : {24, 30, 48, 60, 120, 240})
    if (std::abs(value - whole / 1.001) < 0.005) return Rate{whole * 1000, 1001};
  return reduced(std::llround(value * 1000), 1000);
}

int64_t Rate::frames_in(double time) const { return static_cast<int64_t>(std::ceil(time * value() - 1e-6)); }

std::string Rate::text() const {
  return seconds == 1 ? fmt::format("{}", frames) : fmt::format("{}/{}", frames, seconds);
}

}  // namespace throng
