#pragma once

#include <functional>
#include <glm/ext/vector_uint4_sized.hpp>
#include <memory>
#include <vector>

#include "base/color.h"
#include "base/files.h"

namespace throng::media {
struct Still;
}

namespace throng::shape {

// A picture for a surface, in four bytes a pixel, kept at every size. It repeats, and V runs upward.
class Bitmap {
 public:
  enum class Holds { color, data };

  // `paint` gives linear values from 0 to 1, row by row from the top.
  Bitmap(Int2 size, Holds holds, bool has_alpha, const std::function<Vec4(Int2)>& paint);
  Bitmap(const media::Still& still, Holds holds);

  // Averaged over about `width`, in texture coordinates.
  Vec4 at(Vec2 uv, float width) const;
  Int2 size() const { return levels_[0].size; }
  bool has_alpha() const { return has_alpha_; }
  uint64_t hash() const;

  struct Level {
    Int2 size;
    std::vector<glm::u8vec4> pixels;
  };
  const std::vector<Level>& levels() const { return levels_; }

 private:
  Vec4 decoded(glm::u8vec4 pixel) const;
  glm::u8vec4 encoded(Vec4 value) const;
  void add_level(Int2 size, const std::function<Vec4(Int2)>& paint);
  Vec4 at(const Level& level, Vec2 uv) const;

  Holds holds_;
  bool has_alpha_;
  std::vector<Level> levels_;
};

// Throws InputError.
std::shared_ptr<const Bitmap> read_bitmap(const Path& file, Bitmap::Holds holds);

}  // namespace throng::shape
