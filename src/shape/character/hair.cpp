#include "shape/character/hair.h"

#include "base/random.h"

namespace throng::shape {
namespace {

// Grows strands in the axes of the head, whose origin is the crown.
class Barber {
 public:
  Barber(const Dna& dna, const Physique& physique, const Warp& warp, Vec2 sway, Strands& strands)
      : dna_(dna),
        physique_(physique),
        crown_(physique.profile().back().y),
        head_(warp.at({0, crown_, 0})),
        // A child's hair is not much finer than its parent's.
        size_(std::sqrt(dna.height / 1.8F)),
        length_(size_ * (0.1F + 0.3F * dna.hair_length)),
        comb_(std::sin(radians(dna.hair_direction)), std::cos(radians(dna.hair_direction)), 0),
        sway_(Vec3(sway, 0) * (length_ / 0.2F)),
        strands_(strands) {}

  void straight() const {
    const int count = 3 + static_cast<int>(45 * square(dna_.hair_density));
    for (int index = 0; index < count; ++index) {
      const Root root = root_of(index, count);
      add(7, size_ * (0.03F - 0.009F * dna_.hair_density), 0.3F, [&](float along) { return guide(root, along); });
    }
  }

  void curly() const {
    const int count = 3 + static_cast<int>(15 * dna_.hair_density);
    const float turns = 1.3F + 1.2F * dna_.hair_length;
    for (int index = 0; index < count; ++index) {
      const Root root = root_of(index, count);
      add(static_cast<int>(11 * turns), size_ * 0.023F, 0.8F, [&](float along) {
        const float angle = 2 * pi * (turns * along + Key(index).uniform());
        // It loops over itself, seen from the front, as a cartoon's curl does.
        const Vec3 round(std::cos(angle), std::sin(angle), 0.5F * std::sin(0.5F * angle));
        return guide(root, 0.25F * smoothstep(0, 0.2F, along) + 0.5F * along) +
               round * (size_ * 0.052F * smoothstep(0, 0.25F, along));
      });
    }
  }

  // A spiral that tightens toward its tip.
  void curl() const {
    constexpr int links = 28;
    const float side = dna_.hair_direction < 0 ? -1 : 1;
    const float lean = 0.6F * dna_.hair_alignment * radians(dna_.hair_direction) - 0.45F * side;
    Vec3 point(0, -0.03F * size_, 0);
    add(links, size_ * (0.028F + 0.03F * dna_.hair_density), 0.35F, [&](float along) {
      const float angle = lean + side * 8.5F * along * along;
      const Vec3 step = Vec3(std::sin(angle), std::cos(angle), 0) * ((0.3F * size_ + 1.3F * length_) / links);
      return std::exchange(point, point + step);
    });
  }

 private:
  struct Root {
    Vec3 point;
    Vec3 outward;
    float length;
  };

  // In a sunflower's spiral, on a cap that is wider the more hair there is, and that keeps back from the eyes.
  Root root_of(int index, int count) const {
    const float tilt =
        (0.3F + 0.85F * dna_.hair_density) * std::sqrt((static_cast<float>(index) + 0.3F) / static_cast<float>(count));
    const Vec2 around = exact::circle(2.399963 * index);
    const Vec3 outward(std::sin(tilt) * around.x, std::cos(tilt), std::sin(tilt) * around.y);
    const Vec3 back = glm::normalize(outward * Vec3(1, 1, outward.z > 0 ? 0.5F : 1));
    const float drop = physique_.head_radius() * (1 - back.y) + 0.004F;
    const Vec3 level = normalize_or(back * Vec3(1, 0, 1), {1, 0, 0}) * physique_.half_width(crown_ - drop);
    return {level * Vec3(1, 0, Warp::depth) - world_up * drop - back * (0.015F * size_), back,
            length_ * Key(index).with(1).between(0.8F, 1.1F)};
  }

  // It leaves the scalp square, turns the way it is combed, and droops.
  Vec3 guide(const Root& root, float along) const {
    const Vec3 combed = comb_ + root.outward * std::max(0.0F, 0.3F - glm::dot(comb_, root.outward));
    const Vec3 aim = glm::mix(root.outward, combed, dna_.hair_alignment) -
                     world_up * (0.35F * dna_.hair_length * (1 - root.outward.y));
    return root.point + glm::mix(root.outward, aim, along) * (along * root.length);
  }

  void add(int links, float radius, float taper, const std::function<Vec3(float)>& path) const {
    strands_.add(links, dna_.hair_color(), [&](float along) {
      return Vec4(head_.apply(path(along)) + sway_ * (along * along), radius * glm::mix(1.0F, taper, along * along));
    });
  }

  const Dna& dna_;
  const Physique& physique_;
  float crown_;
  Placement head_;
  float size_;
  float length_;
  Vec3 comb_;
  Vec3 sway_;
  Strands& strands_;
};

}  // namespace

void add_hair(const Dna& dna, const Physique& physique, const Warp& warp, Vec2 sway, Strands& strands) {
  if (dna.hair_density < 0.1F) return;
  const Barber barber(dna, physique, warp, sway, strands);
  if (dna.hair == HairStyle::straight) barber.straight();
  if (dna.hair == HairStyle::curly) barber.curly();
  if (dna.hair == HairStyle::curl) barber.curl();
}

}  // namespace throng::shape
