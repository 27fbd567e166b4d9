#include "render/tracer.h"

#include <atomic>
#include <cstring>
#include <mutex>

#include "base/lists.h"
#include "render/embree.h"

namespace throng::render {
namespace {

class Geometry {
 public:
  Geometry(RTCDevice device, RTCGeometryType type, unsigned time_steps)
      : geometry_(rtcNewGeometry(device, type), &rtcReleaseGeometry) {
    if (time_steps > 1) rtcSetGeometryTimeStepCount(get(), time_steps);
  }

  RTCGeometry get() const { return geometry_.get(); }

  template <typename T>
  void fill(RTCBufferType type, unsigned slot, RTCFormat format, std::span<const T> items) {
    void* buffer = rtcSetNewGeometryBuffer(get(), type, slot, format, sizeof(T), items.size());
    if (buffer == nullptr && !items.empty()) throw std::bad_alloc();
    std::memcpy(buffer, items.data(), items.size_bytes());
  }

 private:
  std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)> geometry_;
};

RTCRay single(const Ray& ray) {
  return {ray.origin.x,
          ray.origin.y,
          ray.origin.z,
          0,
          ray.direction.x,
          ray.direction.y,
          ray.direction.z,
          ray.time,
          ray.reach,
          ~0U,
          static_cast<unsigned>(ray.sees),
          0};
}

// Idle lanes repeat a live one, so that Embree never computes on stale bits.
void pack(const Packet<Ray>& rays, Lanes lanes, RTCRay16& packed, Packet<int>& valid) {
  const size_t live = *lanes;
  for (size_t lane = 0; lane < packet_size; ++lane) {
    const Ray& ray = rays[lanes.has(lane) ? lane : live];
    valid[lane] = lanes.has(lane) ? -1 : 0;
    packed.org_x[lane] = ray.origin.x;
    packed.org_y[lane] = ray.origin.y;
    packed.org_z[lane] = ray.origin.z;
    packed.dir_x[lane] = ray.direction.x;
    packed.dir_y[lane] = ray.direction.y;
    packed.dir_z[lane] = ray.direction.z;
    packed.time[lane] = ray.time;
    packed.tfar[lane] = ray.reach;
    packed.id[lane] = static_cast<unsigned>(ray.sees);
  }
  std::fill_n(packed.tnear, packet_size, 0.0F);
  std::fill_n(packed.mask, packet_size, ~0U);
  std::fill_n(packed.flags, packet_size, 0U);
}

void sift(const RTCFilterFunctionNArguments* found) {
  const shape::Sieve& clear_at = *static_cast<const shape::Sieve*>(found->geometryUserPtr);
  const unsigned count = found->N;
  for (unsigned lane = 0; lane < count; ++lane) {
    if (found->valid[lane] == 0) continue;
    const float clear = clear_at(RTCHitN_primID(found->hit, count, lane),
                                 {RTCHitN_u(found->hit, count, lane), RTCHitN_v(found->hit, count, lane)});
    if (passes(clear, RTCRayN_id(found->ray, count, lane) != 0)) found->valid[lane] = 0;
  }
}

Box box_of(const Facets& facets, const Facets::Pair& pair) {
  Box box;
  for (const shape::Triangle& triangle : pair.triangles) {
    for (const uint32_t corner : triangle) {
      box.grow(facets.open[corner]);
      if (!facets.close.empty()) box.grow(facets.close[corner]);
    }
  }
  return box;
}

std::vector<Facets::Pair> paired(std::span<const shape::Triangle> triangles) {
  std::vector<Facets::Pair> pairs;
  for (uint32_t index = 0; index < triangles.size(); index += pairs.back().count) {
    const shape::Triangle& own = triangles[index];
    const auto is_shared = [&](uint32_t corner) { return std::ranges::contains(own, corner); };
    const bool joined = index + 1 < triangles.size() &&
                        std::count_if(triangles[index + 1].begin(), triangles[index + 1].end(), is_shared) >= 2;
    pairs.push_back({{own, triangles[joined ? index + 1 : index]}, index, joined ? 2U : 1U});
  }
  return pairs;
}

float boxiness_of(const Facets& facets) {
  const Box& box = facets.tree.bounds;
  const Vec3 per_reach = 2.0F / (box.size() + 1e-4F * largest(box.size()) + 1e-20F);
  float most = 1;
  for (const std::vector<Vec3>* points : {&facets.open, &facets.close})
    for (const Vec3 point : *points) most = std::max(most, length_squared((point - box.center()) * per_reach));
  return 1.001F * std::sqrt(std::min(most, 3.0F));
}

}  // namespace

// Most poses of a bank never meet a lone ray, so Embree is given a mesh only when one comes.
struct Tracer::Scene {
  explicit Scene(Device own) : device(std::move(own)) {}

  void commit(const Geometry& geometry) {
    made.reset(rtcNewScene(device.get()));
    device.check();
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometry(made.get(), geometry.get());
    rtcCommitScene(made.get());
    device.check();
    ready.store(made.get(), std::memory_order_release);
  }

  Device device;
  std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> made{nullptr, &rtcReleaseScene};
  std::atomic<RTCScene> ready = nullptr;
  std::mutex making;
};

Tracer::Tracer(const Device& device, std::span<const shape::Triangle> triangles, std::span<const Vec3> open,
               std::span<const Vec3> close, const shape::Sieve* sieve, const Tracer* like)
    : facets_{{},
              {},
              {open.begin(), open.end()},
              {close.begin(), close.end()},
              sieve != nullptr && *sieve ? sieve : nullptr},
      scene_(std::make_shared<Scene>(device)),
      midway_(close.empty() ? nullptr : std::make_shared<Scene>(device)) {
  if (like != nullptr) {
    facets_.pairs = like->facets_.pairs;
    facets_.tree = like->facets_.tree;
    facets_.tree.refit([&](size_t place) { return box_of(facets_, (*facets_.pairs)[place]); });
  } else {
    const std::vector<Facets::Pair> pairs = paired(triangles);
    std::vector<uint32_t> order;
    facets_.tree = Tree(device, pairs.size(), [&](size_t index) { return box_of(facets_, pairs[index]); }, order);
    facets_.pairs =
        std::make_shared<const std::vector<Facets::Pair>>(mapped(order, [&](uint32_t index) { return pairs[index]; }));
  }
  boxiness_ = boxiness_of(facets_);
}

RTCScene Tracer::scene_at(float time) const {
  const bool midway = midway_ && time == 0.5F;
  Scene& scene = midway ? *midway_ : *scene_;
  if (RTCScene ready = scene.ready.load(std::memory_order_acquire)) return ready;
  const std::scoped_lock guard(scene.making);
  if (scene.ready != nullptr) return scene.ready;
  std::vector<shape::Triangle> triangles;
  for (const Facets::Pair& pair : *facets_.pairs) {
    triangles.resize(std::max<size_t>(triangles.size(), pair.index + pair.count));
    std::copy_n(pair.triangles.begin(), pair.count, &triangles[pair.index]);
  }
  const bool moving = midway_ && !midway;
  std::vector<Vec3> first = facets_.open;
  for (size_t vertex = 0; vertex < first.size() && midway; ++vertex)
    first[vertex] = glm::mix(first[vertex], facets_.close[vertex], 0.5F);
  Geometry mesh(scene.device.get(), RTC_GEOMETRY_TYPE_TRIANGLE, moving ? 2 : 1);
  mesh.fill<shape::Triangle>(RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles);
  mesh.fill<Vec3>(RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, first);
  if (moving) mesh.fill<Vec3>(RTC_BUFFER_TYPE_VERTEX, 1, RTC_FORMAT_FLOAT3, facets_.close);
  if (facets_.sieve != nullptr) {
    rtcSetGeometryUserData(mesh.get(), const_cast<shape::Sieve*>(facets_.sieve));
    rtcSetGeometryIntersectFilterFunction(mesh.get(), sift);
    rtcSetGeometryOccludedFilterFunction(mesh.get(), sift);
  }
  scene.commit(mesh);
  return scene.ready;
}

Tracer::Tracer(const Device& device, std::span<const Capsule> capsules) {
  std::vector<Vec4> ends;
  std::vector<uint32_t> starts;
  for (const Capsule& capsule : capsules) {
    starts.push_back(static_cast<uint32_t>(ends.size()));
    ends.emplace_back(capsule.from, capsule.radius);
    ends.emplace_back(capsule.to, capsule.radius);
  }
  if (!capsules.empty()) *this = Tracer(device, starts, ends, {});
}

Tracer::Tracer(const Device& device, std::span<const uint32_t> links, std::span<const Vec4> open,
               std::span<const Vec4> close)
    : scene_(std::make_shared<Scene>(device)) {
  for (const std::span<const Vec4> nodes : {open, close})
    for (const Vec4 node : nodes) facets_.tree.bounds.grow({Vec3(node) - node.w, Vec3(node) + node.w});
  Geometry curves(device.get(), RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE, close.empty() ? 1 : 2);
  curves.fill(RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT, links);
  curves.fill(RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, open);
  if (!close.empty()) curves.fill(RTC_BUFFER_TYPE_VERTEX, 1, RTC_FORMAT_FLOAT4, close);
  scene_->commit(curves);
}

Hit Tracer::nearest(const Ray& ray) const {
  if (empty()) return {};
  RTCRayHit query{single(ray), {}};
  RTCHit& hit = query.hit;
  hit.geomID = hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  embree::intersect(scene_at(ray.time), query);
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {0, hit.primID, {hit.u, hit.v}, {hit.Ng_x, hit.Ng_y, hit.Ng_z}, query.ray.tfar};
}

bool Tracer::blocked(const Ray& ray) const {
  if (empty()) return false;
  RTCRay query = single(ray);
  embree::occluded(scene_at(ray.time), query);
  return query.tfar < 0;
}

void Tracer::nearest(const Packet<Ray>& rays, Lanes lanes, Packet<Hit>& hits) const {
  if (lanes.empty()) return;
  alignas(64) Packet<int> valid;
  RTCRayHit16 query;
  RTCHit16& hit = query.hit;
  pack(rays, lanes, query.ray, valid);
  std::fill_n(hit.geomID, packet_size, RTC_INVALID_GEOMETRY_ID);
  std::fill_n(hit.instID[0], packet_size, RTC_INVALID_GEOMETRY_ID);
  if (!empty()) embree::intersect(scene_at(0), valid.data(), query);
  for (const size_t lane : lanes) {
    hits[lane] = hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID ? Hit{}
                                                             : Hit{0,
                                                                   hit.primID[lane],
                                                                   {hit.u[lane], hit.v[lane]},
                                                                   {hit.Ng_x[lane], hit.Ng_y[lane], hit.Ng_z[lane]},
                                                                   query.ray.tfar[lane]};
  }
}

Lanes Tracer::blocked(const Packet<Ray>& rays, Lanes lanes) const {
  if (empty() || lanes.empty()) return {};
  alignas(64) Packet<int> valid;
  RTCRay16 query;
  pack(rays, lanes, query, valid);
  embree::occluded(scene_at(0), valid.data(), query);
  unsigned dark = 0;
  for (size_t lane = 0; lane < packet_size; ++lane) dark |= static_cast<unsigned>(query.tfar[lane] < 0) << lane;
  return Lanes(dark) & lanes;
}

}  // namespace throng::render
