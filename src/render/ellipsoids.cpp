#include "render/ellipsoids.h"

#include <glm/matrix.hpp>

#include "render/sampling.h"

namespace throng::render {
namespace {

// Sums over a surface, by area.
struct Moments {
  double area = 0;
  glm::dvec3 first{0};
  glm::dmat3 second{0};

  // The midpoints of a triangle's edges integrate a quadratic exactly.
  void add(glm::dvec3 point, double weight) {
    area += weight;
    first += point * weight;
    second += glm::outerProduct(point, point) * weight;
  }

  Ellipsoid ellipsoid(float thinnest) const {
    const glm::dvec3 mean = first / area;
    return {mean, Mat3(second / area - glm::outerProduct(mean, mean)) + Mat3(square(thinnest))};
  }
};

// In a space where the mesh's bounds fit a ball of radius one at the origin.
class Fitter {
 public:
  Fitter(const shape::Mesh& mesh, const Tracer& tracer)
      : mesh_(mesh), bounds_(mesh.bounds()), radius_(0.5F * glm::length(bounds_.size())) {
    for (uint32_t index = 0; index < 8192; ++index) {
      Sampler sampler(0, index);
      const Mat3 view = basis_along(on_sphere(sampler.next()));
      const Ray line{view * Vec3(in_unit_disc(sampler.next()), -1.1F), 0, view[2]};
      lines_.push_back(line);
      hits_.push_back(tracer.blocked({bounds_.center() + line.origin * radius_, 0, line.direction}));
    }
  }

  // Tries cuts across the longest axis, and keeps the one whose two parts best match the lines that hit the mesh.
  StandIn fit() const {
    const Vec3 size = bounds_.size() / radius_;
    const int axis = largest_axis(size);
    StandIn best{};
    size_t fewest = lines_.size() + 1;
    for (int tenth = 1; tenth < 10; ++tenth) {
      StandIn parts = split(axis, size[axis] * (static_cast<float>(tenth) / 10 - 0.5F));
      if (const size_t wrong = scale_to_match(parts); wrong < fewest) {
        fewest = wrong;
        best = parts;
      }
    }
    for (Ellipsoid& part : best) part = {bounds_.center() + part.center * radius_, part.shape * square(radius_)};
    return best;
  }

 private:
  StandIn split(int axis, float cut) const {
    std::array<Moments, 2> sides;
    for (const shape::Triangle& triangle : mesh_.triangles) {
      const double area = glm::length(mesh_.area_normal(triangle));
      for (size_t edge = 0; edge < 3; ++edge) {
        const Vec3 middle =
            0.5F * (mesh_.rest.positions[triangle[edge]] + mesh_.rest.positions[triangle[(edge + 1) % 3]]);
        const Vec3 point = (middle - bounds_.center()) / radius_;
        sides[point[axis] < cut ? 0 : 1].add(point, area);
      }
    }
    return {sides[sides[0].area > 0 ? 0 : 1].ellipsoid(0.004F), sides[sides[1].area > 0 ? 1 : 0].ellipsoid(0.004F)};
  }

  // Swells the parts until as many lines hit them as hit the mesh. Returns the lines on which the two differ.
  size_t scale_to_match(StandIn& parts) const {
    std::vector<float> needed(lines_.size(), infinity);
    for (const Ellipsoid& part : parts) {
      const Mat3 inverse = glm::inverse(part.shape);
      for (size_t index = 0; index < lines_.size(); ++index) {
        const Ray& line = lines_[index];
        const Vec3 bent = inverse * line.direction;
        const Vec3 nearest =
            line.at(glm::dot(part.center - line.origin, bent) / glm::dot(line.direction, bent)) - part.center;
        needed[index] = std::min(needed[index], glm::dot(nearest, inverse * nearest));
      }
    }
    std::vector<float> ranked = needed;
    const auto last = ranked.begin() + std::min(std::ranges::count(hits_, true), std::ssize(ranked) - 1);
    std::nth_element(ranked.begin(), last, ranked.end());
    for (Ellipsoid& part : parts) part.shape *= *last;
    size_t wrong = 0;
    for (size_t index = 0; index < lines_.size(); ++index) wrong += (needed[index] < *last) == hits_[index] ? 0 : 1;
    return wrong;
  }

  const shape::Mesh& mesh_;
  Box bounds_;
  float radius_;
  std::vector<Ray> lines_;
  std::vector<bool> hits_;
};

}  // namespace

StandIn fit_ellipsoids(const shape::Mesh& mesh, const Tracer& tracer) { return Fitter(mesh, tracer).fit(); }

}  // namespace throng::render
