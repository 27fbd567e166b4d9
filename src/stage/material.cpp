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

config::Kinds<MaterialKind> kinds(std::string usual) {
  using Kind = config::Kind<MaterialKind>;
  return {{
              Kind::of<Matte>("matte", "Scatters light evenly, like chalk"),
              Kind::of<Silvery>("silvery", "Mirrors its surroundings, like a fish's flank"),
          },
          std::move(usual)};
}

}  // namespace

const config::Kinds<MaterialKind>& usually_matte() {
  static const config::Kinds<MaterialKind> all = kinds("matte");
  return all;
}

const config::Kinds<MaterialKind>& usually_silvery() {
  static const config::Kinds<MaterialKind> all = kinds("silvery");
  return all;
}

}  // namespace throng::stage
