#pragma once

#include <bit>
#include <cstdint>

#include "base/math.h"

// Four numbers in one small vector, which every processor has, for loops that the compiler would leave as they are.
namespace throng {

using Quad = float __attribute__((vector_size(16)));
using Ints = int32_t __attribute__((vector_size(16)));

inline Quad quad(const Vec4& v) { return std::bit_cast<Quad>(v); }
inline Quad quad(const Vec3& v, float last = 0) { return Quad{v.x, v.y, v.z, last}; }
inline Ints truncated(Quad values) { return __builtin_convertvector(values, Ints); }
inline Quad real(Ints values) { return __builtin_convertvector(values, Quad); }
// Where either is not a number, each gives the second.
inline Quad lesser(Quad a, Quad b) { return a < b ? a : b; }
inline Quad greater(Quad a, Quad b) { return a > b ? a : b; }

}  // namespace throng
