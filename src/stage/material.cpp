#include "stage/material.h"

namespace throng::stage {
namespace {

struct Matte final : MaterialKind {
  void describe(config::Table& table) override {
    table.color("color", color, "Share of light that it returns; multiplies a body's markings").cueable();
  }
};

struct Silvery final : MaterialKind {
  Silvery() {
    color = Rgb(1);
    mirror = 0.9F;
  }

  void describe(config::Table& table) override {
    table.color("color", color, "Share of light that it returns; multiplies a body's markings").cueable();
    table.add("mirror", mirror, "Share that is mirror; the rest is matte").range(0, 1).cueable();
    table.add("roughness", roughness, "Blur of its reflections").range(0, 1).cueable();
  }
};

struct Checker final : MaterialKind {
  Checker() { square = 1; }

  void describe(config::Table& table) override {
    table.color("color", color, "Of half the squares").cueable();
    table.color("other", other, "Of the rest").cueable();
    table.add("square", square, "Their side, before the prop's scale").range(0.001, 1e4).unit("m").cueable();
  }
};

config::Kinds<MaterialKind> kinds(std::string usual) {
  using Kind = config::Kind<MaterialKind>;
  return {{
              Kind::of<Matte>("matte", "Scatters light evenly, like chalk"),
              Kind::of<Silvery>("silvery", "Mirrors its surroundings, like a fish's flank"),
              Kind::of<Checker>("checker", "Matte squares: along a built-in shape, or down through a model"),
          },
          std::move(usual)};
}

}  // namespace

Rgb Material::checkered(Vec2 point, float footprint) const {
  // A triangle wave is the integral of a square one.
  const auto integral = [](glm::dvec2 at) { return glm::abs(2.0 * glm::fract(0.5 * at) - 1.0); };
  const glm::dvec2 at = point / square;
  const double width = footprint / square + 1e-6;
  const glm::dvec2 signs = (integral(at + 0.5 * width) - integral(at - 0.5 * width)) / width;
  return glm::mix(other, color, static_cast<float>(0.5 + 0.5 * signs.x * signs.y));
}

const config::Kinds<MaterialKind>& usually_matte() {
  static const config::Kinds<MaterialKind> all = kinds("matte");
  return all;
}

const config::Kinds<MaterialKind>& usually_silvery() {
  static const config::Kinds<MaterialKind> all = kinds("silvery");
  return all;
}

}  // namespace throng::stage
