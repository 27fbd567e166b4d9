#pragma once

#include <atomic>

#include "render/gatherer.h"

namespace throng::render {

// Soft light on soft bodies. Probes ride on some of the vertices and on the strands, and are filled on first use.
class SoftProbes {
 public:
  SoftProbes(const Gatherer& gatherer, const stage::Camera& camera, const Acuity& acuity, const Effort& effort);

  // Each is the bounced light, and then the share that is open.
  Vec4 all_round(const Hit& hit, Vec3 normal, bool back) const;
  // What the coat on its flesh mirrors toward the eye.
  Vec4 in_coat(const Hit& hit) const;

 private:
  // Two threads may both work a value out, but they get the same one.
  class Slot {
   public:
    template <typename Make>
    Vec4 get(const Make& make) {
      if (state_.load(std::memory_order_acquire) == State::filled) return value_;
      const Vec4 value = make();
      if (State empty = State::empty; state_.compare_exchange_strong(empty, State::taken)) {
        value_ = value;
        state_.store(State::filled, std::memory_order_release);
      }
      return value;
    }

   private:
    enum class State : uint8_t { empty, taken, filled };

    std::atomic<State> state_ = State::empty;
    Vec4 value_{0};
  };

  Vec4 on_flesh(const Actor& actor, const Hit& hit, bool back) const;
  Vec4 on_strand(const Actor& actor, const Hit& hit, Vec3 normal) const;
  Vec4 gather(const Actor& actor, Vec3 point, Vec3 normal, int rays) const;

  const Gatherer& gatherer_;
  // Where the rays from the camera seem to come from.
  Vec3 viewpoint_;
  int rays_;
  int coat_rays_;
  // By actor, where its slots begin.
  std::vector<size_t> first_;
  mutable std::vector<Slot> slots_;
};

}  // namespace throng::render
