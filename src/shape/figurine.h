#pragma once

#include <optional>

#include "base/files.h"
#include "shape/mesh.h"

namespace throng::shape {

// Places for agents over a logo or a model, which is centered and scaled so that its longest side is one. However
// many of the first places are taken, they cover it evenly.
class Figurine {
 public:
  struct Place {
    Vec3 point;
    // Level, and along the surface.
    Vec3 along;
  };

  // Both throw InputError. An image lies in the XY plane, and its places have a Z from -0.5 to 0.5.
  static Figurine of_image(const Path& file);
  static Figurine of_model(const Path& file);

  // Works out the places of the ids below this one.
  void prepare(uint32_t ids);
  const Place& place(uint32_t id) const { return places_[id % most_places]; }

 private:
  static constexpr uint32_t most_places = 1U << 20U;

  std::optional<Place> on_image(Vec3 even) const;
  Place on_model(Vec3 even) const;

  // Of the part of the image that has anything in it.
  Int2 size_{0};
  std::vector<bool> opaque_;
  Mesh mesh_;
  // Of each triangle and all before it.
  std::vector<double> areas_;
  uint32_t trials_ = 0;
  std::vector<Place> places_;
};

}  // namespace throng::shape
