#include "support/frenzy.h"

namespace throng::test {

job::Take frenzy(const std::vector<std::string>& predators, int seed, bool whole, std::vector<std::string> sets) {
  for (const std::string& name : all_predators)
    if (!std::ranges::contains(predators, name)) sets.push_back(fmt::format("populations.{}.count=0", name));
  if (!whole)
    sets.insert(sets.begin(), {"populations.pilchard.count=5000", "populations.pilchard.start.density=30",
                               "populations.pilchard.mingles=[]", "populations.anchovy.count=0",
                               "populations.mackerel.count=0", "warm_up=5"});
  return shipped_take("boil-up", sets, seed);
}

std::vector<sim::Agent> agents_of(const job::Player& player, const std::string& population) {
  return player.world().populations().at(player.world().company().index_of(population)).value->agents(1);
}

std::vector<Vec3> spine_points(const job::Take& take, const std::string& population, const sim::Agent& agent) {
  const shape::Spine spine = take.scene().world.named(population, {}).body->spine();
  const auto joints = spine.pose(agent.pose.stroke, agent.pose.posture ? *agent.pose.posture : shape::Posture{});
  std::vector<Vec3> points;
  points.reserve(joints.size());
  for (size_t joint = 0; joint < joints.size(); ++joint)
    points.push_back(agent.pose.placement.apply(joints[joint].apply(spine.joint_at_rest(joint))));
  return points;
}

}  // namespace throng::test
