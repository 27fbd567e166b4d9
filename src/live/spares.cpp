#include "live/spares.h"

#include "config/yaml.h"

namespace throng::live {
namespace {

constexpr Vec3 far_off{0, -1e5F, 0};
// A lure is for a crowd: a few large animals have business of their own.
constexpr double fewest_lured = 50;

std::string_view name_of(Spare::Role role) { return role == Spare::Role::obstacle ? "obstacle" : "lure"; }

}  // namespace

std::string Spare::adding_key() const { return fmt::format("populations.{}.behaviors.+{}", population, name_of(role)); }

std::string Spare::key() const { return fmt::format("populations.{}.behaviors.{}", population, name_of(role)); }

config::Node Spare::behavior() const {
  return config::parse_option_value(
      fmt::format("{{{}, shape: {{center: {}, radius: 0}}}}",
                  role == Role::obstacle ? "type: avoid, weight: 8" : "type: seek, weight: 2",
                  config::yaml_text(node_of(far_off))),
      {fmt::format("the rehearsal's {}", name_of(role))});
}

std::vector<Wish> Spare::place(Vec3 center, float radius) const {
  const Wish move = Wish::set(key() + ".shape.center", node_of(center));
  if (role == Role::lure) return {move, Wish::set(key() + ".range", node_of(8 * radius))};
  // It swells, or those within it would jump to its surface.
  return {move, Wish::set(key() + ".range", node_of(radius)), Wish::set(key() + ".shape.radius", node_of(0)),
          Wish::set(key() + ".shape.radius", node_of(radius), 0.6)};
}

Wish Spare::remove() const { return Wish::set(key() + ".shape.center", node_of(far_off)); }

void Spare::sketch(const config::Settings& changed, Vec3 eye, stage::Sketch& sketch) const {
  const auto placed = changed.find(key() + ".shape.center");
  if (placed == changed.end()) return;
  const std::vector<double>& numbers = placed->second.numbers;
  const Vec3 center(numbers.at(0), numbers.at(1), numbers.at(2));
  if (center == far_off) return;
  const auto sized = changed.find(key() + ".shape.radius");
  const float radius = sized == changed.end() ? 0 : static_cast<float>(sized->second.numbers.at(0));
  sketch_ring(center, normalize_or(center - eye, world_up), std::max(radius, 0.02F * glm::length(center - eye)),
              role == Role::obstacle ? Rgb(1, 0.35F, 0.1F) : stage::Sketch::green, sketch);
}

std::vector<Spare> spares_for(const job::Take& take) {
  std::vector<Spare> spares;
  const config::Settings& settings = take.timeline().settings();
  for (const auto& [name, plan] : take.scene().world.populations) {
    const auto setting = [&](std::string_view key) -> const config::Setting& {
      return settings.at(fmt::format("populations.{}.{}", name, key));
    };
    if (setting("type").text != "flock") continue;
    spares.push_back({Spare::Role::obstacle, name});
    if (setting("count").numbers.at(0) >= fewest_lured && !plan->answers("goal"))
      spares.push_back({Spare::Role::lure, name});
  }
  return spares;
}

void sketch_ring(Vec3 center, Vec3 axis, float radius, Rgb color, stage::Sketch& sketch) {
  constexpr int sides = 32;
  const Mat3 basis = basis_along(axis);
  const auto corner = [&](int index) {
    const float angle = 2 * pi * static_cast<float>(index) / sides;
    return center + basis * Vec3(std::cos(angle), std::sin(angle), 0) * radius;
  };
  for (int side = 0; side < sides; ++side) sketch.lines.push_back({corner(side), corner(side + 1), color, 3});
}

}  // namespace throng::live
