#pragma once

#include <array>
#include <optional>

#include "media/color_space.h"

namespace throng::media {

// The CIE x and y of red, green, blue and white, as in an EXR file's header.
using Primaries = std::array<Vec2, 4>;

constexpr Primaries rec709{{{0.64F, 0.33F}, {0.3F, 0.6F}, {0.15F, 0.06F}, {0.3127F, 0.329F}}};

// To linear Rec. 709, with white taken to white by Bradford's method.
Mat3 to_rec709(const Primaries& primaries);

// Those of the linear space that it converts to, if that is one of the well-known ones.
std::optional<Primaries> primaries_after(const Conversion& conversion);

// Makes a light of this color temperature white. It does nothing at 6500 K; a positive tint adds magenta.
Mat3 white_balance(float kelvin, float tint);

}  // namespace throng::media
