#include "render/eye.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/wide/eye.cpp"
#include <hwy/foreach_target.h>

#include "render/wide/reference-inl.h"
#include "render/wide/sighting-inl.h"
#include "render/wide/tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

class WideEye final : public Eye {
 public:
  explicit WideEye(const Sitting& sitting)
      : sitting_(sitting), light_(sitting.snapshot.environment, sitting.snapshot.time, sitting.glow()) {
    if (sitting.quality != Quality::reference) adaptive_.emplace(sitting, light_);
  }

  Int2 tile_size() const override { return adaptive_ ? adaptive_->tile_size : Reference::tile_size; }

  std::vector<Vec4> render(const View& view, const Rect& tile) const override {
    return adaptive_ ? Tile(*adaptive_, view, tile).render() : Reference(sitting_, light_).render(view, tile);
  }

  Packet<Sighting> find(const Packet<Ray>& sights, Lanes lanes) const override {
    return sightings(sitting_.cast, light_, rays_of(sights, lanes), lanes);
  }

 private:
  const Sitting& sitting_;
  Light light_;
  std::optional<Adaptive> adaptive_;
};

std::unique_ptr<const Eye> open_wide_eye(const Sitting& sitting) { return std::make_unique<WideEye>(sitting); }

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::render {

HWY_EXPORT(open_wide_eye);

std::unique_ptr<const Eye> open_eye(const Sitting& sitting) { return HWY_DYNAMIC_DISPATCH(open_wide_eye)(sitting); }

}  // namespace throng::render
#endif
