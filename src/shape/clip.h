#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// One scheme of clips, for every fish in a tank.
namespace throng::shape {

enum class Clip : uint32_t { drift, slow, fast, shallow_left, shallow_right, sharp_left, sharp_right, start, stop };

constexpr std::array<std::string_view, 9> clip_names{
    "drift", "slow", "fast", "shallow_left", "shallow_right", "sharp_left", "sharp_right", "start", "stop"};

// No moment of a beat is a straight body, so clips meet in two poses.
enum class Join { still, mid_stroke };

constexpr bool swims(Clip clip) { return clip == Clip::slow || clip == Clip::fast; }
constexpr bool loops(Clip clip) { return clip == Clip::drift || swims(clip); }
constexpr bool links(Clip clip) { return clip == Clip::start || clip == Clip::stop; }
constexpr bool turns(Clip clip) { return !loops(clip) && !links(clip); }
constexpr bool turns_sharply(Clip clip) { return clip == Clip::sharp_left || clip == Clip::sharp_right; }
// Left, which is toward +X, is positive.
constexpr float side_of(Clip turn) { return turn == Clip::shallow_left || turn == Clip::sharp_left ? 1 : -1; }

constexpr Join first_pose(Clip clip) { return swims(clip) || clip == Clip::stop ? Join::mid_stroke : Join::still; }
constexpr Join last_pose(Clip clip) { return swims(clip) || clip == Clip::start ? Join::mid_stroke : Join::still; }

}  // namespace throng::shape
