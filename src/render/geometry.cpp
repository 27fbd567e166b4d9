#include "render/geometry.h"

#include <unordered_map>

namespace throng::render {
namespace {

using Kind = media::Pass::Kind;

constexpr float depth_of_nothing = 1e10F;
// So far off that only a turn of the camera moves it.
constexpr float sky_distance = 1e5F;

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

Geometry::Geometry(const Settings& settings, const Light& light, Frame now, const std::optional<Frame>& next)
    : light_(light), now_(now), vantages_{vantage_of(now.snapshot), vantage_of(next.value_or(now).snapshot)} {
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

// The sea's surface counts as flat and still, and so does a tank's wall with all that it mirrors.
Geometry::Found Geometry::background(const Ray& sight, const Passage& passage) const {
  if (passage.depth > 0) {
    const Vec3 point = light_.entered(sight).at(passage.depth);
    return {glm::length(point - sight.origin), point, -sight.direction, point};
  }
  const bool wet = light_.under_water(sight.origin);
  const float distance = light_.water() ? light_.water()->sea().distance_to_level(sight, !wet) : infinity;
  const Vec3 point = sight.at(std::min(distance, sky_distance));
  if (distance >= sky_distance) return {depth_of_nothing, point, Vec3(0), point};
  return {distance, point, wet ? -world_up : world_up, point};
}

Packet<Geometry::Found> Geometry::find(const Packet<Ray>& sights, Lanes lanes) const {
  Packet<Found> found{};
  Packet<Ray> rays = sights;
  Packet<Passage> whole;
  for (int layer = 0; !lanes.empty(); ++layer) {
    Packet<Hit> hits;
    Packet<Passage> passages;
    light_.look(now_.cast.tracer(), rays, lanes, hits, passages);
    for (const size_t lane : std::exchange(lanes, {})) {
      Hit& hit = hits[lane];
      light_.clip(rays[lane], hit);
      whole[lane] = whole[lane].then(passages[lane]);
      if (!hit || whole[lane].mirrored) {
        found[lane] = background(sights[lane], whole[lane]);
        continue;
      }
      const Surface surface = now_.cast.surface(rays[lane], hit, 0);
      const Vec3 point = rays[lane].at(hit.distance);
      found[lane] = {glm::length(point - sights[lane].origin), point, surface.normal, point + travel(hit)};
      lanes.add(lane,
                layer < most_sheer_layers && (surface.clear > 0.5F || now_.cast.actors()[hit.body].role == Role::dust));
      rays[lane] = past(rays[lane], hit);
    }
  }
  return found;
}

Vec2 Geometry::motion(const layout::Projection& projection, const Found& found) const {
  const std::optional<layout::Pixel> from = projection.locate(vantages_[0].in_layout(found.point));
  const std::optional<layout::Pixel> to = projection.locate(vantages_[1].in_layout(found.later));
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
    const Packet<Found> all = find(sights, lanes);
    for (size_t pass = 0; pass < passes_.size(); ++pass) {
      for (const size_t lane : lanes) {
        const Found& found = all[lane];
        Vec4& value = values[pass * tile.area() + tile.index(pixels[lane])];
        if (wanted_[pass] == Extra::depth) value.x = found.depth;
        if (wanted_[pass] == Extra::position && found.depth < depth_of_nothing) value = {found.point, 0};
        if (wanted_[pass] == Extra::normal) value = {found.normal, 0};
        if (wanted_[pass] == Extra::motion) value = {motion(projection, found), 0, 0};
      }
    }
  });
  return values;
}

}  // namespace throng::render
