#include "stage/bubbles.h"

#include "base/lists.h"
#include "base/parallel.h"
#include "base/random.h"
#include "shape/particles.h"

namespace throng::stage {
namespace {

shape::Placement droplet(const Puff& puff, Key key, float age, float surface) {
  const Vec2 way = key.with(1).on_circle() * key.with(2).between(0.1F, 1.1F);
  const float up = key.with(3).between(0.5F, 4.2F);
  const Vec3 position = puff.from + Vec3(way.x, 0, way.y) * (puff.spread + age) + world_up * (age * (up - 4.9F * age));
  const float size =
      key.with(4).between(0.006F, 0.022F) * smoothstep(0, 0.06F, age) * smoothstep(-0.2F, 0, position.y - surface);
  return {position, {1, 0, 0, 0}, size};
}

// One in eight lasts, and rocks as it rises. The rest are froth, which hangs where it was made and soon dissolves.
constexpr uint32_t lasting = 8;

shape::Placement bubble(const Puff& puff, Key key, float age, float surface, bool large) {
  const Vec3 chance = key.in_cube();
  const float size = square(square(chance.x));
  const float life =
      large ? glm::mix(0.4F, 1.0F, chance.y) * Puff::longest_life : glm::mix(1.0F, 4.5F, square(chance.y));
  if (age > life) return {{}, {}, 0};
  const float radius = large ? 0.005F + 0.016F * size : 0.004F + 0.009F * square(chance.x);
  const Vec3 way = key.with(3).on_sphere() * key.with(4).uniform();
  const Vec2 rock = exact::circle(2 * pi * (chance.z + age * glm::mix(2.6F, 1.5F, size)));
  const Vec2 lean = key.with(5).on_circle();
  const float rise = Puff::rise * (large ? glm::mix(0.8F, 1.6F, chance.x) : glm::mix(0.3F, 0.8F, chance.x));
  const Vec3 position = glm::mix(puff.from, puff.to, key.with(6).uniform()) +
                        way * (puff.spread * (0.6F + age / (age + 0.25F)) + 0.05F * age) +
                        world_up * (rise * age * age / (age + 0.4F)) +
                        Vec3(lean.x, 0, lean.y) * (1.5F * radius * rock.x);
  const float presence =
      smoothstep(0, 0.03F, age) * smoothstep(life, 0.4F * life, age) * smoothstep(0, 0.15F, surface - position.y);
  return {position, glm::normalize(shape::Quat(1, 0, 0, 0.2F * rock.y)), radius * presence};
}

// The column leans and winds as one, and spreads as it climbs.
shape::Placement from_stone(const Tank::Bubbler& stone, Key key, double born, float age, float surface) {
  const Vec3 chance = key.in_cube();
  const float size = glm::mix(0.25F, 1.0F, chance.x * square(chance.x));
  const float climbed = glm::mix(0.2F, 0.3F, size) * age * age / (age + 0.08F);
  const Vec2 aside = key.with(3).on_circle() * (chance.y * (0.006F + 0.035F * std::sqrt(climbed))) +
                     exact::circle(1.7 * born + 4 * climbed) * (0.02F * climbed) +
                     exact::circle(2 * pi * (chance.z + 3.5F * age)) * (0.5F * size * stone.size);
  const Vec3 position = stone.position + Vec3(aside.x, climbed, aside.y);
  const float presence = smoothstep(0, 0.05F, age) * smoothstep(0, 0.012F, surface - position.y);
  return {position, {1, 0, 0, 0}, 0.5F * stone.size * size * presence};
}

shape::Quat facing(Vec3 eye, Vec3 position) {
  return glm::quat_cast(basis_along(normalize_or(eye - position, world_up)));
}

// The large ones, and the froth.
std::array<std::vector<Instance>, 2> bubbles_of(const Puff& puff, Vec2 ages, float surface, Vec3 eye) {
  std::array<std::vector<Instance>, 2> kinds;
  for (uint32_t index = 0; index < puff.count && puff.age + ages.x > 0; ++index) {
    const Key key = Key(puff.key).with(index);
    const bool large = puff.thrown == 0 && key.bits() % lasting == 0;
    const auto place = [&](float age) {
      shape::Placement made =
          puff.thrown != 0 ? droplet(puff, key, age, surface) : bubble(puff, key, age, surface, large);
      // They shrink away at the lens. Each grain of froth stands for many, so it must stay small in the picture.
      const float distance = glm::length(eye - made.position);
      made.scale *= smoothstep(0.15F, 0.9F, distance) * (large ? 1 : 1.3F * distance / (distance + 3));
      if (made.scale > 0) made.rotation = facing(eye, made.position) * made.rotation;
      return made;
    };
    const shape::Placement open = place(puff.age + ages.x);
    if (open.scale < 3e-4F) continue;
    const shape::Placement close = ages.y > ages.x ? place(puff.age + ages.y) : open;
    kinds[large ? 0 : 1].push_back({{open, {}}, {close.scale > 0 ? close : open, {}}, key.bits()});
  }
  return kinds;
}

}  // namespace

Batch bubbles(const Tank& tank, Vec3 eye, double open, double close) {
  static const auto body = std::make_shared<const shape::Body>(shape::near_bubble());
  Batch batch{body, {.color = Rgb(1), .mirror = 0.5F, .roughness = 0.45F, .milkiness = 0.45F}, {}, true};
  const float surface = tank.water().high.y;
  for (size_t index = 0; index < tank.bubblers.size(); ++index) {
    const Tank::Bubbler& stone = tank.bubblers[index];
    const double life = std::min(30.0F, (surface - stone.position.y) / 0.2F + 0.2F);
    for (auto number = static_cast<int64_t>((open - life) * stone.rate);
         static_cast<double>(number) < open * stone.rate; ++number) {
      const Key key = Key(index).with("bubbler").with(static_cast<uint64_t>(number));
      const double born = (static_cast<double>(number) + 3 * key.uniform()) / stone.rate;
      shape::Placement first = from_stone(stone, key, born, static_cast<float>(std::max(0.0, open - born)), surface);
      if (first.scale < 0.02F * stone.size) continue;
      first.rotation = facing(eye, first.position);
      shape::Placement last = first;
      last.position = from_stone(stone, key, born, static_cast<float>(close - born), surface).position;
      batch.instances.push_back({{first, {}}, {last, {}}, key.bits()});
    }
  }
  return batch;
}

std::array<Batch, 2> bubbles(std::span<const Puff> puffs, Vec2 ages, float surface, Vec3 eye) {
  static const auto rim = std::make_shared<const shape::Body>(shape::bubble(true));
  static const auto dome = std::make_shared<const shape::Body>(shape::bubble(false));
  std::array<Batch, 2> batches{
      {{rim, {.color = Rgb(0.8F), .mirror = 0.6F, .roughness = 0.5F, .milkiness = 0.1F}, {}, true},
       {dome, {.color = Rgb(0.4F, 0.6F, 0.62F), .milkiness = 0.2F}, {}, true}}};
  std::vector<std::array<std::vector<Instance>, 2>> by_puff(puffs.size());
  parallel_for(puffs.size(), [&](size_t number) { by_puff[number] = bubbles_of(puffs[number], ages, surface, eye); });
  for (auto& kinds : by_puff)
    for (size_t kind = 0; kind < kinds.size(); ++kind) append(batches[kind].instances, std::move(kinds[kind]));
  return batches;
}

}  // namespace throng::stage
