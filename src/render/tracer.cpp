#include "render/tracer.h"

#include <cstring>

#include "base/error.h"
#include "base/parallel.h"
#include "base/process.h"
#include "base/text.h"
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

  void place(unsigned time_step, const shape::Placement& placement) const {
    const Mat3 turn = glm::mat3_cast(placement.rotation) * placement.scale;
    const std::array columns{turn[0], turn[1], turn[2], placement.position};
    rtcSetGeometryTransform(get(), time_step, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, columns.data());
  }

  void attach(RTCScene scene, size_t id) const {
    rtcCommitGeometry(get());
    rtcAttachGeometryByID(scene, get(), static_cast<unsigned>(id));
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
    if (clear > (RTCRayN_id(found->ray, count, lane) != 0 ? 0.995F : 0.5F)) found->valid[lane] = 0;
  }
}

uint32_t body_of(unsigned geometry, unsigned instance) {
  return instance == RTC_INVALID_GEOMETRY_ID ? geometry : instance;
}

std::string device_settings() {
  const std::string isa = lowercase(environment("THRONG_MAX_ISA"));
  // Embree would take a name that it does not know for SSE2.
  const std::vector<std::string> known{"sse2", "sse4.2", "avx", "avx2", "avx512"};
  if (!isa.empty() && std::find(known.begin(), known.end(), isa) == known.end())
    throw InputError("THRONG_MAX_ISA must be one of {}, not '{}'", join(known), isa);
  return fmt::format("threads={}{}{}", thread_count(), isa.empty() ? "" : ",max_isa=", isa);
}

}  // namespace

// Instances from earlier frames: making and freeing them would cost more than building their tree.
struct Device::Spares {
  std::vector<std::shared_ptr<std::vector<Geometry>>> sets;

  std::shared_ptr<std::vector<Geometry>> take(RTCDevice device, size_t count) {
    auto idle = std::find_if(sets.begin(), sets.end(), [](const auto& set) { return set.use_count() == 1; });
    if (idle == sets.end()) idle = sets.insert(idle, std::make_shared<std::vector<Geometry>>());
    std::vector<Geometry>& set = **idle;
    // Each keeps its last mesh alive.
    while (set.size() > count) set.pop_back();
    while (set.size() < count) set.emplace_back(device, RTC_GEOMETRY_TYPE_INSTANCE, 1);
    return *idle;
  }
};

Device::Device()
    : device_(rtcNewDevice(device_settings().c_str()),
              [](RTCDevice device) {
                if (device != nullptr) rtcReleaseDevice(device);
              }),
      spares_(std::make_shared<Spares>()) {
  check();
}

Device Device::in_haste(bool hasty) const {
  Device same = *this;
  same.hasty_ = hasty;
  return same;
}

void Device::check() const {
  const RTCError error = rtcGetDeviceError(get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) throw WorkError("Embree failed with error {}", static_cast<int>(error));
}

void Tracer::begin(const Device& device) {
  RTCScene scene = rtcNewScene(device.get());
  device.check();
  scene_.reset(scene, &rtcReleaseScene);
  if (device.hasty()) rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
}

void Tracer::commit(const Device& device) {
  rtcCommitScene(scene_.get());
  device.check();
}

Tracer::Tracer(const Device& device, std::span<const shape::Triangle> triangles, std::span<const Vec3> open,
               std::span<const Vec3> close, const shape::Sieve* sieve) {
  begin(device);
  Geometry mesh(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE, close.empty() ? 1 : 2);
  if (device.hasty()) rtcSetGeometryBuildQuality(mesh.get(), RTC_BUILD_QUALITY_LOW);
  mesh.fill(RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, triangles);
  mesh.fill(RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, open);
  if (!close.empty()) mesh.fill(RTC_BUFFER_TYPE_VERTEX, 1, RTC_FORMAT_FLOAT3, close);
  if (sieve != nullptr && *sieve) {
    rtcSetGeometryUserData(mesh.get(), const_cast<shape::Sieve*>(sieve));
    rtcSetGeometryIntersectFilterFunction(mesh.get(), sift);
    rtcSetGeometryOccludedFilterFunction(mesh.get(), sift);
  }
  mesh.attach(scene_.get(), 0);
  commit(device);
}

Tracer::Tracer(const Device& device, std::span<const Copy> copies) {
  if (copies.empty()) return;
  begin(device);
  // Still and moving instances would go in two trees, and every ray would walk both.
  const bool moving =
      std::any_of(copies.begin(), copies.end(), [](const Copy& copy) { return copy.open != copy.close; });
  const std::shared_ptr<std::vector<Geometry>> instances = device.spares_->take(device.get(), copies.size());
  parallel_chunks(copies.size(), 1024, [&](size_t begin, size_t end) {
    for (size_t id = begin; id < end; ++id) {
      const Geometry& instance = (*instances)[id];
      rtcSetGeometryTimeStepCount(instance.get(), moving ? 2 : 1);
      rtcSetGeometryInstancedScene(instance.get(), copies[id].mesh->scene_.get());
      instance.place(0, copies[id].open);
      if (moving) instance.place(1, copies[id].close);
    }
  });
  for (size_t id = 0; id < copies.size(); ++id) (*instances)[id].attach(scene_.get(), id);
  // They are spare again once the scene has gone.
  scene_ = {scene_.get(), [instances, scene = scene_](RTCScene /*same*/) mutable { scene.reset(); }};
  commit(device);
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
               std::span<const Vec4> close) {
  begin(device);
  Geometry curves(device.get(), RTC_GEOMETRY_TYPE_ROUND_LINEAR_CURVE, close.empty() ? 1 : 2);
  curves.fill(RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT, links);
  curves.fill(RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, open);
  if (!close.empty()) curves.fill(RTC_BUFFER_TYPE_VERTEX, 1, RTC_FORMAT_FLOAT4, close);
  curves.attach(scene_.get(), 0);
  commit(device);
}

Hit Tracer::nearest(const Ray& ray) const {
  if (empty()) return {};
  RTCRayHit query{single(ray), {}};
  RTCHit& hit = query.hit;
  hit.geomID = hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
  embree::intersect(scene_.get(), query);
  if (hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return {
      body_of(hit.geomID, hit.instID[0]), hit.primID, {hit.u, hit.v}, {hit.Ng_x, hit.Ng_y, hit.Ng_z}, query.ray.tfar};
}

bool Tracer::blocked(const Ray& ray) const {
  if (empty()) return false;
  RTCRay query = single(ray);
  embree::occluded(scene_.get(), query);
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
  if (!empty()) embree::intersect(scene_.get(), valid.data(), query);
  for (const size_t lane : lanes) {
    hits[lane] = hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID ? Hit{}
                                                             : Hit{body_of(hit.geomID[lane], hit.instID[0][lane]),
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
  embree::occluded(scene_.get(), valid.data(), query);
  unsigned dark = 0;
  for (size_t lane = 0; lane < packet_size; ++lane) dark |= static_cast<unsigned>(query.tfar[lane] < 0) << lane;
  return Lanes(dark).among(lanes);
}

}  // namespace throng::render
