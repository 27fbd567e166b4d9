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
  switch (static_cast<long long>(quarters) & 3) {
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

float cbrt(float value) {
  if (value <= 0) return 0;
  double rest = value;
  double scale = 1;
  for (; rest >= 8; rest /= 8) scale *= 2;
  for (; rest < 1; rest *= 8) scale /= 2;
  double root = 1.5;
  for (int round = 0; round < 5; ++round) root = (2 * root + rest / (root * root)) / 3;
  return static_cast<float>(root * scale);
}

}  // namespace throng::exact
