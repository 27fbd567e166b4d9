#include "render/crowd_probes.h"

#include <numeric>

#include "render/giants.h"
#include "render/tasks.h"

namespace throng::render {
namespace {

float along(const Actor& actor, const Surface& surface) {
  return 2 * glm::dot(surface.position - actor.center(), actor.turn[2]) / actor.length();
}

}  // namespace

CrowdProbes::CrowdProbes(const Cast& cast, const Light& light, const SkyMap& sky, const Acuity& acuity, int bounces,
                         const Effort& effort)
    : cast_(cast), full_light_(light.full_light(acuity.eye.y)), member_(cast.actors().size()) {
  const Crowd crowd(cast);
  std::vector<uint32_t> actors = crowd.members;
  actors.insert(actors.end(), crowd.giants.begin(), crowd.giants.end());
  for (uint32_t member = 0; member < actors.size(); ++member) member_[actors[member]] = member;
  if (!crowd.members.empty()) openness_ = crowd_openness(cast, crowd, effort.depth_maps);
  hide_behind_giants(cast, crowd, openness_);
  for (const Openness& openness : giant_openness(cast, crowd, acuity, effort)) openness_.push_back(openness);
  sum_bins(actors, sky);
  if (bounces == 0 && !light.water()) return;
  std::vector<float> exposures;
  exposures.reserve(matte_.size());
  for (const Matte& probes : matte_) {
    const Vec3 sum = std::accumulate(probes[0].begin(), probes[0].end(), Vec3(0)) +
                     std::accumulate(probes[1].begin(), probes[1].end(), Vec3(0));
    exposures.push_back(sum.y / (2 * ProbeSites::count));
  }
  const PathTracer paths = PathTracer::for_probes(cast, light);
  if (!crowd.members.empty()) {
    const bool shiny = std::any_of(crowd.members.begin(), crowd.members.end(),
                                   [&](uint32_t member) { return cast.material(cast.actors()[member]).mirror > 0; });
    if (shiny && bounces > 0 && light.has_sun() && effort.lamps > 0) glints_.emplace(cast, light, crowd, effort.lamps);
    surroundings_ = crowd_surroundings(paths, crowd, exposures, bounces, effort.bounce_rays, glints_.has_value());
  }
  surroundings_.resize(actors.size());
  run_tasks(crowd.giants.size(), [&](size_t giant) {
    surroundings_[crowd.members.size() + giant] =
        own_surroundings(paths, crowd.giants[giant], bounces, 6 * effort.bounce_rays);
  });
}

void CrowdProbes::sum_bins(std::span<const uint32_t> actors, const SkyMap& sky) {
  constexpr int points = 16;
  std::array<Vec3, Bins::cells> directions{};
  std::array<float, Bins::cells> brightness{};
  for (int bin = 0; bin < Bins::cells; ++bin) {
    for (int point = 0; point < points; ++point) {
      const Vec3 direction = Bins::direction(bin, lattice_point(point, points));
      directions[bin] += direction;
      brightness[bin] += luminance(sky.at(direction)) + 1e-12F;
    }
  }

  matte_.resize(actors.size());
  run_chunks(actors.size(), 128, [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end; ++member) {
      const Actor& actor = cast_.actors()[actors[member]];
      const ProbeSites& sites = actor.prototype->sites();
      // By side: open light, all light, open view, all view, open overhead, all overhead.
      std::array<std::array<ProbeSites::Row, 6>, 2> sums{};
      for (int bin = Bins::cells / 2; bin < Bins::cells; ++bin) {
        const Vec3 local = directions[bin] * actor.turn;
        const int other = Bins::opposite(bin);
        const float high = bin >= Bins::cells * 3 / 4 ? 1 : 0;
        const auto ahead = openness_[member][bin];
        const auto behind = openness_[member][other];
#pragma omp simd
        for (size_t site = 0; site < ProbeSites::count; ++site) {
          const float cosine =
              sites.normals[0][site] * local.x + sites.normals[1][site] * local.y + sites.normals[2][site] * local.z;
          const float facing = std::max(cosine, 0.0F);
          const float away = facing - cosine;
          const auto add = [&](std::array<ProbeSites::Row, 6>& side, float to_bin, float to_other) {
            const float open_bin = to_bin * static_cast<float>(ahead[site]);
            const float open_other = to_other * static_cast<float>(behind[site]);
            side[0][site] += open_bin * brightness[bin] + open_other * brightness[other];
            side[1][site] += to_bin * brightness[bin] + to_other * brightness[other];
            side[2][site] += open_bin + open_other;
            side[3][site] += to_bin + to_other;
            side[4][site] += high * (to_bin + 0.5F) * static_cast<float>(ahead[site]);
            side[5][site] += high * (to_bin + 0.5F);
          };
          add(sums[0], facing, away);
          add(sums[1], away, facing);
        }
      }
      for (size_t side = 0; side < 2; ++side) {
        for (size_t site = 0; site < ProbeSites::count; ++site) {
          const std::array<ProbeSites::Row, 6>& sum = sums[side];
          matte_[member][side][site] =
              Vec3(sum[0][site] / sum[1][site], sum[2][site] / sum[3][site], sum[4][site] / sum[5][site]) / 255.0F;
        }
      }
    }
  });
}

// From the three corners of the triangle that was hit.
template <typename Read>
auto CrowdProbes::blend(const Hit& hit, const Read& read) const {
  const Form& form = *cast_.actors()[hit.body].form;
  const shape::Triangle& triangle = form.mesh->triangles[hit.triangle];
  const std::vector<ProbeSites::Shares>& shares = *form.shares;
  return read(shares[triangle[0]]) * (1 - hit.corners.x - hit.corners.y) + read(shares[triangle[1]]) * hit.corners.x +
         read(shares[triangle[2]]) * hit.corners.y;
}

// A giant's creases and mouth are deep enough to be dark.
float CrowdProbes::hidden(const Hit& hit, const Surface& surface) const {
  return blend(hit, [&](const ProbeSites::Shares& vertex) { return vertex.hidden[surface.back ? 1 : 0].w; });
}

SoftLight CrowdProbes::all_round(const Hit& hit, const Surface& surface) const {
  const uint32_t member = member_[hit.body];
  const size_t side = surface.back ? 1 : 0;
  const auto& probes = matte_[member][side];
  const Vec3 open = blend(hit, [&](const ProbeSites::Shares& vertex) {
    return (probes[vertex.sites[0]] * vertex.weights[0] + probes[vertex.sites[1]] * vertex.weights[1] +
            probes[vertex.sites[2]] * vertex.weights[2]) *
           (1 - vertex.hidden[side].w);
  });
  if (surroundings_.empty()) return {open.x, Rgb(0), open.z};
  const Actor& actor = cast_.actors()[hit.body];
  const Rgb around = surroundings_[member].for_matte(surface.normal) * (1 - open.y);
  if (actor.role == Role::giant) {
    const float own = hidden(hit, surface);
    // What hides a sheer fin is the flank beside it, which is lit through it and has much the same color.
    const Rgb flank = actor.prototype->sheer() ? surface.matte * full_light_ * (0.6F * own) : Rgb(0);
    return {open.x, around * (1 - square(own)) + flank, open.z};
  }
  return {open.x, glints_ ? around + glints_->for_matte(member, along(actor, surface), surface.normal) : around,
          open.z};
}

SoftLight CrowdProbes::toward(const Hit& hit, const Surface& surface, Vec3 direction, Vec2 chart) const {
  const uint32_t member = member_[hit.body];
  const Bins::Blend bins = Bins::blend(chart);
  // Mixing four whole rows in vectors is quicker than picking nine probes out of each.
  std::array<uint16_t, 4> weights{};
  for (size_t corner = 0; corner < 4; ++corner) weights[corner] = static_cast<uint16_t>(bins.weights[corner] * 256);
  const Openness& rows = openness_[member];
  const std::array<const uint8_t*, 4> row{rows[bins.cells[0]].data(), rows[bins.cells[1]].data(),
                                          rows[bins.cells[2]].data(), rows[bins.cells[3]].data()};
  std::array<uint16_t, ProbeSites::count> mixed;
#pragma omp simd
  for (size_t site = 0; site < ProbeSites::count; ++site)
    mixed[site] = static_cast<uint16_t>(row[0][site] * weights[0] + row[1][site] * weights[1] +
                                        row[2][site] * weights[2] + row[3][site] * weights[3]);

  const Vec4 local(direction * cast_.actors()[hit.body].turn, 1);
  const float sum = blend(hit, [&](const ProbeSites::Shares& vertex) {
    const auto probe = [&](size_t slot) {
      return static_cast<float>(mixed[vertex.sites[slot]]) * vertex.weights[slot];
    };
    return (probe(0) + probe(1) + probe(2)) * saturate(1 - glm::dot(vertex.hidden[surface.back ? 1 : 0], local));
  });
  const float open = sum / static_cast<float>(255 * (weights[0] + weights[1] + weights[2] + weights[3]));
  if (surroundings_.empty()) return {open};
  const Actor& actor = cast_.actors()[hit.body];
  const Rgb around = surroundings_[member].for_mirror(direction) * (1 - open);
  if (actor.role == Role::giant) return {open, around * (1 - square(hidden(hit, surface)))};
  return {open, glints_ ? around + glints_->for_mirror(member, along(actor, surface), surface.normal, chart) : around};
}

}  // namespace throng::render
