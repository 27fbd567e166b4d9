#include "render/geometry.h"

#include <unordered_map>

namespace throng::render {
namespace {

using Kind = media::Pass::Kind;

Vantage vantage_of(const stage::Snapshot& snapshot) { return {snapshot.camera, snapshot.environment}; }

uint64_t identity_of(const Actor& actor, const stage::Snapshot& snapshot) {
  return uint64_t{snapshot.batches[actor.batch].series} << 32U | actor.instance->id;
}

// In the body's own axes.
Vec3 point_on(const Actor& actor, const Hit& hit) {
  const std::optional<shape::Strands>& strands = actor.prototype->body().strands;
  if (!strands)
    return interpolate(actor.form->vertices.positions, actor.form->mesh->triangles[hit.triangle], hit.corners);
  const uint32_t node = strands->links[hit.triangle];
  return glm::mix(strands->midway(node), strands->midway(node + 1), hit.corners.x);
}

// Its triangles or links. Two forms of one body that have as many have the same ones.
size_t parts_of(const Actor& actor) {
  const std::optional<shape::Strands>& strands = actor.prototype->body().strands;
  return strands ? strands->links.size() : actor.form->mesh->triangles.size();
}

}  // namespace

Geometry::Geometry(const Settings& settings, const Eye& eye, Frame now, const std::optional<Frame>& next)
    : eye_(eye), now_(now), vantages_{vantage_of(now.snapshot), vantage_of(next.value_or(now).snapshot)} {
  const auto offer = [&](Extra extra, media::Pass pass) {
    if (!settings.wants(extra)) return;
    wanted_.push_back(extra);
    passes_.push_back(std::move(pass));
  };
  offer(Extra::depth, {Kind::data, {"Z"}});
  offer(Extra::position, {Kind::data, {"P.X", "P.Y", "P.Z"}});
  offer(Extra::normal, {Kind::data, {"N.X", "N.Y", "N.Z"}});
  offer(Extra::motion, {Kind::motion, {"forward.u", "forward.v"}});
  successors_.resize(now.cast.actors().size());
  if (!next) return;
  std::unordered_map<uint64_t, const Actor*> later;
  for (const Actor& actor : next->cast.actors()) later[identity_of(actor, next->snapshot)] = &actor;
  for (size_t index = 0; index < successors_.size(); ++index)
    successors_[index] = later[identity_of(now.cast.actors()[index], now.snapshot)];
}

Vec3 Geometry::travel(const Hit& hit) const {
  const Actor& actor = now_.cast.actors()[hit.body];
  const Actor* const later = successors_[hit.body];
  if (later == nullptr) return Vec3(0);
  const Vec3 point = point_on(actor, hit);
  return later->to_world(parts_of(*later) == parts_of(actor) ? point_on(*later, hit) : point) - actor.to_world(point);
}

Vec2 Geometry::motion(const layout::Projection& projection, const Sighting& found) const {
  const std::optional<layout::Pixel> from = projection.locate(vantages_[0].in_layout(found.point));
  const std::optional<layout::Pixel> to =
      projection.locate(vantages_[1].in_layout(found.point + (found.hit ? travel(found.hit) : Vec3(0))));
  if (!from || !to) return Vec2(0);
  const layout::Pixel way = *to - *from;
  return {projection.period() > 0 ? std::remainder(way.x, projection.period()) : way.x, -way.y};
}

std::vector<Vec4> Geometry::render(const layout::Projection& projection, const Rect& tile) const {
  const View view(projection, now_.snapshot.camera);
  std::vector<Vec4> values(tile.area() * passes_.size());
  for_each_block(tile, [&](const Packet<Int2>& pixels, Lanes lanes) {
    Packet<Ray> sights;
    // A ray that runs exactly along the edge between two triangles may miss both.
    constexpr layout::Pixel off_center(0.5013, 0.5031);
    for (const size_t lane : lanes) sights[lane] = view.ray(layout::Pixel(pixels[lane]) + off_center, 0.5F);
    const Packet<Sighting> all = eye_.find(sights, lanes);
    for (size_t pass = 0; pass < passes_.size(); ++pass) {
      for (const size_t lane : lanes) {
        const Sighting& found = all[lane];
        Vec4& value = values[pass * tile.area() + tile.index(pixels[lane])];
        if (wanted_[pass] == Extra::depth) value.x = found.depth;
        if (wanted_[pass] == Extra::position && found.depth < Sighting::depth_of_nothing) value = {found.point, 0};
        if (wanted_[pass] == Extra::normal) value = {found.normal, 0};
        if (wanted_[pass] == Extra::motion) value = {motion(projection, found), 0, 0};
      }
    }
  });
  return values;
}

}  // namespace throng::render
