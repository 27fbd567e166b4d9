#include "base/exact.h"

namespace throng::exact {

Vec2 circle(double angle) {
  constexpr double quarter = std::numbers::pi / 2;
  const double quarters = std::floor(angle / quarter + 0.5);
  const double x = angle - quarters * quarter;
  const double xx = x * x;
  // Taylor series, which within 45 degrees of zero end far below a float's last bit.
  const auto s = static_cast<float>(x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72 * (1 - xx / 110))))));
  const auto c = static_cast<float>(1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56 * (1 - xx / 90)))));
  // An angle that has no quadrant must not be made an integer.
  switch (std::abs(quarters) < 1e18 ? static_cast<long long>(quarters) & 3 : 0) {
    case 0:
      return {c, s};
    case 1:
      return {-s, c};
    case 2:
      return {-c, -s};
    default:
      return {s, -c};
  }
}

float angle(Vec2 way) {
  const double x = std::abs(way.x);
  const double y = way.y;
  if (x == 0 && y == 0) return 0;
  // The tangent of an eighth of it, for which a short series does.
  double t = y / (x + std::sqrt(x * x + y * y));
  for (int halving = 0; halving < 2; ++halving) t /= 1 + std::sqrt(1 + t * t);
  const double tt = t * t;
  const double right = 8 * t * (1 - tt * (1.0 / 3 - tt * (1.0 / 5 - tt * (1.0 / 7 - tt * (1.0 / 9 - tt / 11)))));
  return static_cast<float>(way.x >= 0 ? right : std::copysign(std::numbers::pi, y) - right);
}

float pow(float value, float power) {
  if (value <= 0) return 0;
  int twos = 0;
  const double rest = std::frexp(value * std::numbers::sqrt2, &twos) / std::numbers::sqrt2 * 2;
  // The logarithm, by the series of the inverse hyperbolic tangent.
  const double t = (rest - 1) / (rest + 1);
  const double tt = t * t;
  const double log = 2 * t * (1 + tt * (1.0 / 3 + tt * (1.0 / 5 + tt * (1.0 / 7 + tt * (1.0 / 9 + tt / 11)))));
  const double doublings = std::clamp(power * (twos - 1 + log / std::numbers::ln2), -200.0, 200.0);
  if (std::isnan(doublings)) return static_cast<float>(doublings);
  const double whole = std::floor(doublings + 0.5);
  const double x = (doublings - whole) * std::numbers::ln2;
  const double series =
      1 + x * (1 + x * (1.0 / 2 + x * (1.0 / 6 + x * (1.0 / 24 + x * (1.0 / 120 + x * (1.0 / 720 + x / 5040))))));
  return static_cast<float>(std::ldexp(series, static_cast<int>(whole)));
}

float cbrt(float value) {
  if (value <= 0) return 0;
  if (value == infinity) return value;
  double rest = value;
  double scale = 1;
  for (; rest >= 8; rest /= 8) scale *= 2;
  for (; rest < 1; rest *= 8) scale /= 2;
  double root = 1.5;
  for (int round = 0; round < 5; ++round) root = (2 * root + rest / (root * root)) / 3;
  return static_cast<float>(root * scale);
}

}  // namespace throng::exact
