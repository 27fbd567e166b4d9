#include "shape/character/physique.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

// From the middle of the base, round a corner, up the side and over a dome.
std::vector<Vec2> control_points(const Dna& dna, float head_radius) {
  constexpr int side_points = 9;
  const float half = 0.5F * dna.girth * dna.height;
  const float hips = half * dna.hips;
  const float corner = std::min(0.55F * hips, 0.16F * dna.height);
  const float brow = dna.height - std::min(0.95F * head_radius, 0.45F * dna.height);
  const std::array widths{dna.hips, dna.belly, dna.chest, dna.head};
  std::vector<Vec2> points{{0, 0}, {0.45F * hips, 0}, {0.85F * hips, 0.02F * hips}};
  for (int point = 0; point < side_points; ++point) {
    const float share = static_cast<float>(point) / (side_points - 1);
    const float width = b_spline(0.25F + 3.1F * share, [&](int index) { return widths[std::clamp(index, 0, 3)]; });
    const float roll = point % 2 == 1 && point < side_points - 2 ? 1 - 0.42F * dna.bumps : 1;
    points.emplace_back(half * width * roll, glm::mix(corner, brow, share));
  }
  points.emplace_back(0.92F * head_radius, glm::mix(brow, dna.height, 0.52F));
  points.emplace_back(0.54F * head_radius, glm::mix(brow, dna.height, 0.91F));
  points.emplace_back(0, glm::mix(brow, dna.height, 1.04F));
  return points;
}

}  // namespace

float Lattice::area() const {
  float sum = 0;
  for (size_t place = 0; place < outline_size; ++place)
    sum += cross(points[on_outline(place)] - points[0], points[on_outline(place + 1)] - points[0]);
  return 0.5F * sum;
}

Box Lattice::bounds() const {
  Box box;
  for (size_t place = 0; place < outline_size; ++place) box.grow(Vec3(points[on_outline(place)], 0));
  return box;
}

Physique::Physique(const Dna& dna)
    : height_(dna.height), wave_(dna.wave), head_radius_(0.5F * dna.girth * dna.height * dna.head) {
  constexpr int steps = 4;
  const std::vector<Vec2> points = control_points(dna, head_radius_);
  const int last = static_cast<int>(points.size()) - 1;
  // Past each end it carries on in its own mirror image, so it crosses the spine level.
  const auto control = [&](int index) {
    const int within = index < 0 ? -index : std::min(index, 2 * last - index);
    return points[within] * Vec2(within == index ? 1 : -1, 1);
  };
  for (int step = 0; step <= steps * last; ++step)
    profile_.push_back(b_spline(static_cast<float>(step) / steps, control));
  if (dna.limbs <= 0) return;
  const float radius = height_ * (0.035F + 0.03F * dna.girth);
  const float shoulder = std::min(0.55F * height_, height_ - 1.9F * head_radius_);
  const Vec2 root(half_width(std::max(shoulder, 0.4F * height_)) - 0.9F * radius, std::max(shoulder, 0.4F * height_));
  limb_ = {root, root + exact::circle(radians(dna.limb_angle)) * (height_ * (0.12F + 0.1F * dna.limbs)), radius};
}

float Physique::half_width(float height) const {
  const auto above = std::find_if(profile_.begin() + 1, profile_.end(), [&](Vec2 point) { return point.y > height; });
  if (above == profile_.end()) return 0;
  const Vec2 below = *(above - 1);
  return glm::mix(below.x, above->x, saturate((height - below.y) / (above->y - below.y)));
}

float Physique::body_mass() const {
  float area = 0;
  for (size_t point = 1; point < profile_.size(); ++point) area += cross(profile_[point - 1], profile_[point]);
  return area / square(height_);
}

std::string Physique::fault_in_mass() const {
  const float mass = body_mass();
  if (mass < mass_limits.x || mass > mass_limits.y)
    return fmt::format("gives a body that would {}: its area over the square of its height is {:.3f}, not {} to {}",
                       mass < mass_limits.x ? "topple" : "roll", mass, mass_limits.x, mass_limits.y);
  return "";
}

std::string Physique::fault_in_base() const {
  if (half_base() >= 0.125F * height_) return "";
  return fmt::format("gives a body that would topple: its base is {:.3f} of its height across, and needs 0.25",
                     2 * half_base() / height_);
}

Lattice Physique::straight() const {
  const float spacing = 0.98F * height_ / (Lattice::rows - 1);
  Lattice lattice;
  for (size_t row = 0; row < Lattice::rows; ++row) {
    const float y = spacing * static_cast<float>(row);
    const float trunk = row == 0 ? half_base() : half_width(y);
    float skin = trunk;
    for (int step = 0; limb_ && row > 0 && step <= 8; ++step) {
      const Vec2 along = glm::mix(limb_->shoulder, limb_->hand, static_cast<float>(step) / 8);
      const float off = std::max(0.0F, std::abs(along.y - y) - 0.3F * spacing);
      if (off < limb_->radius) skin = std::max(skin, along.x + std::sqrt(square(limb_->radius) - square(off)));
    }
    const float core = 0.6F * trunk;
    const std::array across{-skin, -core, core, skin};
    for (size_t column = 0; column < across.size(); ++column)
      lattice.points[Lattice::index(row, column)] = {across[column], y};
  }
  return lattice;
}

// The rows slide and do not turn, so no two can cross.
Lattice Physique::at_rest() const {
  constexpr std::array<float, 6> snake{0, 0, 1, 0.2F, -0.9F, 0.1F};
  Lattice lattice = straight();
  for (Vec2& point : lattice.points)
    point.x += 0.06F * height_ * wave_ *
               b_spline(5 * point.y / height_, [&](int index) { return snake[std::clamp(index, 0, 5)]; });
  return lattice;
}

}  // namespace throng::shape
