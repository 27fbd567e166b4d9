#include "render/giants.h"

#include "render/tasks.h"

namespace throng::render {
namespace {

// A vertex for each probe to look from: the one that it has most say in.
std::array<size_t, ProbeSites::count> lookouts(const Form& form) {
  std::array<size_t, ProbeSites::count> vertices{};
  ProbeSites::Row most{};
  for (size_t vertex = 0; vertex < form.shares->size(); ++vertex) {
    const ProbeSites::Shares& shares = (*form.shares)[vertex];
    const float say = shares.weights[0] * (1 - shares.hidden[0].w);
    if (say <= most[shares.sites[0]]) continue;
    most[shares.sites[0]] = say;
    vertices[shares.sites[0]] = vertex;
  }
  return vertices;
}

// By bin: the rays that got out, and all that count.
using Tally = std::array<Int2, Bins::cells>;

// Its own body counts as open, since the vertices allow for that.
void look_out(const Cast& cast, uint32_t self, size_t vertex, int rays, Tally& counts) {
  const Actor& actor = cast.actors()[self];
  const Vec3 normal = actor.turn * actor.form->vertices.normals[vertex];
  const Vec3 origin = actor.to_world(actor.form->vertices.positions[vertex]) + normal * (0.004F * actor.length);
  for (int bin = 0; bin < Bins::cells; ++bin) {
    for (int ray = 0; ray < rays; ++ray) {
      const Vec3 direction = Bins::direction(bin, lattice_point(ray, rays));
      if (glm::dot(direction, normal) < -0.1F) continue;
      const Hit hit = cast.tracer().nearest({origin, 0.5F, direction});
      if (hit.body != self) counts[bin] += Int2(hit ? 0 : 1, 1);
    }
  }
}

// A bin that one probe cannot see, as behind a fin, is taken to be as the others see it.
Openness openness_of(std::span<const Tally> tallies) {
  Openness openness{};
  for (int bin = 0; bin < Bins::cells; ++bin) {
    Int2 all(1);
    for (const Tally& counts : tallies) all += counts[bin];
    const float usual = static_cast<float>(all.x) / static_cast<float>(all.y);
    for (size_t site = 0; site < tallies.size(); ++site)
      openness[bin][site] = static_cast<uint8_t>(255 * (static_cast<float>(tallies[site][bin].x) + 0.1F * usual) /
                                                 (static_cast<float>(tallies[site][bin].y) + 0.1F));
  }
  return openness;
}

std::vector<Vec4> balls_of(const Cast& cast, std::span<const uint32_t> giants) {
  // The joint, and the share of the greatest girth.
  constexpr std::array<std::pair<int, float>, 5> places{{{2, 0.62F}, {5, 0.98F}, {8, 1.05F}, {11, 0.9F}, {15, 0.55F}}};
  std::vector<Vec4> balls;
  for (const uint32_t index : giants) {
    const Actor& actor = cast.actors()[index];
    const shape::Spine& spine = *actor.prototype->body().spine;
    const stage::Pose& pose = actor.instance->open;
    const auto joints = spine.pose(pose.stroke, pose.posture ? *pose.posture : shape::Posture{});
    for (const auto& [joint, share] : places)
      balls.emplace_back(actor.to_world(joints[joint].apply(spine.joint_at_rest(joint))),
                         share * spine.girth * actor.length);
  }
  return balls;
}

using Row = std::array<float, Bins::cells>;

void cover(Vec4 ball, Vec3 center, const std::array<Row, 3>& directions, Row& open) {
  // The squared sine of its angular radius. The least that counts is taken off, so that none starts with a jump.
  const float size = std::min(1.0F, square(ball.w) / length_squared(Vec3(ball) - center)) - 0.002F;
  if (size <= 0) return;
  const Vec3 toward = normalize_or(Vec3(ball) - center, world_up);
  const float rim = 0.62F - 0.9F * size;
  Row weights;
  float total = 0;
#pragma omp simd reduction(+ : total)
  for (size_t bin = 0; bin < weights.size(); ++bin) {
    const float cosine = directions[0][bin] * toward.x + directions[1][bin] * toward.y + directions[2][bin] * toward.z;
    weights[bin] = square(std::max(0.0F, cosine - rim));
    total += weights[bin];
  }
  const float bins_covered = 0.5F * Bins::cells * (1 - std::sqrt(1 - size));
  for (size_t bin = 0; bin < weights.size(); ++bin)
    open[bin] *= std::max(0.0F, 1 - weights[bin] * (bins_covered / total));
}

}  // namespace

std::vector<Openness> giant_openness(const Cast& cast, std::span<const uint32_t> giants, const Acuity& acuity,
                                     const Effort& effort) {
  std::vector<Tally> tallies(giants.size() * ProbeSites::count);
  std::vector<std::array<size_t, ProbeSites::count>> vertices;
  for (const uint32_t index : giants) vertices.push_back(lookouts(*cast.actors()[index].form));
  run_tasks(giants.size() * ProbeSites::count, [&](size_t task) {
    const size_t giant = task / ProbeSites::count;
    const size_t site = task % ProbeSites::count;
    const Actor& actor = cast.actors()[giants[giant]];
    const float pixels = actor.length / acuity.footprint(actor.position);
    const int rays = std::max(2, effort.giant_rays >> (pixels > 500 ? 0 : pixels > 200 ? 2 : 4));
    look_out(cast, giants[giant], vertices[giant][site], rays, tallies[task]);
  });
  std::vector<Openness> openness;
  for (size_t first = 0; first < tallies.size(); first += ProbeSites::count)
    openness.push_back(openness_of(std::span(tallies).subspan(first, ProbeSites::count)));
  return openness;
}

void hide_behind_giants(const Cast& cast, std::span<const uint32_t> giants, const Crowd& crowd,
                        std::span<Outlook> outlooks) {
  const std::vector<Vec4> balls = balls_of(cast, giants);
  if (balls.empty()) return;
  std::array<Row, 3> directions{};
  for (int bin = 0; bin < Bins::cells; ++bin)
    for (int axis = 0; axis < 3; ++axis) directions[axis][bin] = Bins::direction(bin)[axis];

  run_chunks(crowd.members.size(), 256, [&](size_t begin, size_t end) {
    for (size_t member = begin; member < end; ++member) {
      const Vec3 center = cast.actors()[crowd.members[member]].center();
      Row open;
      open.fill(1);
      for (const Vec4& ball : balls) cover(ball, center, directions, open);
      for (size_t bin = 0; bin < open.size(); ++bin) outlooks[member][bin] = dimmed(outlooks[member][bin], open[bin]);
    }
  });
}

}  // namespace throng::render
