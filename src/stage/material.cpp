#include "stage/material.h"

namespace throng::stage {
namespace {

struct Matte final : MaterialKind {
  Matte() { yields = true; }

  void describe(config::Table& table) override {
    config::Parameter& given =
        table.color("color", color, "Share of light that it returns; multiplies a body's markings");
    given.cueable().by_default("0.6 gray, or white if there are other colors");
    given.read = [this, read = given.read](const config::Node& node, const config::Scope& scope) {
      read(node, scope);
      yields = false;
    };
    describe_extras(table);
  }
};

struct Grainy final : MaterialKind {
  explicit Grainy(const Grain& usual, Rgb first, Rgb second) {
    grain = usual;
    color = first;
    other = second;
  }

  void describe(config::Table& table) override {
    table.color("color", color, "Share of light that most of it returns").cueable();
    table.color("other", other, "And its specks or veins").cueable();
    grain->describe(table);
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
    describe_extras(table);
  }
};

struct Glossy final : MaterialKind {
  Glossy() {
    color = Rgb(1);
    mirror = 0.04F;
    roughness = 0.32F;
    coat = true;
  }

  void describe(config::Table& table) override {
    table.color("color", color, "Share of light that it returns; multiplies a body's markings").cueable();
    table.add("gloss", mirror, "Share that the coat mirrors, seen square on").range(0, 1).cueable();
    table.add("roughness", roughness, "Blur of its reflections").range(0, 1).cueable();
    describe_extras(table);
  }
};

struct Banded final : MaterialKind {
  Banded() { bands.emplace(); }

  void describe(config::Table& table) override { bands->describe(table); }
};

struct Checker final : MaterialKind {
  Checker() { square = 1; }

  void describe(config::Table& table) override {
    table.color("color", color, "Of half the squares").cueable();
    table.color("other", other, "Of the rest").cueable();
    table.add("square", square, "Their side, before the prop's scale").range(0.001, 1e4).unit("m").cueable();
  }
};

struct Painted final : MaterialKind {
  void describe(config::Table& table) override {
    table.color("color", color, "Of the ground").cueable();
    table.group("marks", marks, "Each is painted over those before it");
    table.add("repeat", repeat, "Distance across after which they come again; 0 is never")
        .range(0, 1e5)
        .unit("m")
        .cueable();
  }
};

config::Kinds<MaterialKind> kinds(std::string usual) {
  using Kind = config::Kind<MaterialKind>;
  return {
      {
          Kind::of<Matte>("matte", "Scatters light evenly, like chalk"),
          Kind::of<Silvery>("silvery", "Mirrors its surroundings, like a fish's flank"),
          Kind::of<Glossy>("glossy", "Matte under a clear coat, like vinyl"),
          {"sand",
           "Matte grains",
           [] { return std::make_shared<Grainy>(Grain::sand(), Rgb(0.7F, 0.6F, 0.43F), Rgb(0.2F, 0.14F, 0.1F)); },
           {}},
          {"stone",
           "Matte and rough, with moss on top if wanted",
           [] { return std::make_shared<Grainy>(Grain::stone(), Rgb(0.25F, 0.24F, 0.23F), Rgb(0.45F, 0.36F, 0.26F)); },
           {}},
          Kind::of<Banded>("banded", "Matte, in the stormy belts of a gas giant"),
          Kind::of<Checker>("checker", "Matte squares: along a built-in shape, or down through a model"),
          Kind::of<Painted>("painted",
                            "Matte, with discs, stripes and rounded boxes laid out as a checker's squares are"),
      },
      std::move(usual)};
}

}  // namespace

void MaterialKind::describe_extras(config::Table& table) {
  table.colors("palette", palette, "Each body or copy is also multiplied by one of these");
  table.add("glow", glow, "Times its color, the radiance that it gives off").range(0, 1000).cueable();
  table
      .add("translucency", translucency, "For a thin sheet: the share of scattered light that leaves by the other side")
      .range(0, 1)
      .cueable();
  table.add("texture", texture, "An image that multiplies its color");
  table.add("normal_map", normal_map, "An image of its bumps, with green up");
  table.add("tile", tile, "Width that those cover, except on a model that has texture coordinates")
      .range(1e-4, 1e5)
      .unit("m")
      .cueable();
}

std::shared_ptr<const shape::Finish> Material::load_pictures() const {
  if (!texture && !normal_map) return nullptr;
  shape::Finish finish;
  if (texture) finish.texture = shape::read_bitmap(*texture, shape::Bitmap::Holds::color);
  if (normal_map) finish.normals = shape::read_bitmap(*normal_map, shape::Bitmap::Holds::data);
  return std::make_shared<shape::Finish>(finish);
}

void Material::Mark::describe(config::Table& table) {
  table
      .add("center", center,
           "From the middle of the face: X and Y on a wall, Z and X on a floor, or round a cylinder from -Z")
      .range(-1e5, 1e5)
      .unit("m")
      .cueable();
  table.add("size", size, "Along those two").range(0, 1e5).unit("m").cueable();
  table.add("round", round, "Of its corners; at 1, a square is a disc").range(0, 1).cueable();
  table.color("color", color, "Share of light that it returns").cueable();
}

const config::Kinds<MaterialKind>& usually_matte() {
  static const config::Kinds<MaterialKind> all = kinds("matte");
  return all;
}

const config::Kinds<MaterialKind>& usually_glossy() {
  static const config::Kinds<MaterialKind> all = kinds("glossy");
  return all;
}

const config::Kinds<MaterialKind>& usually_silvery() {
  static const config::Kinds<MaterialKind> all = kinds("silvery");
  return all;
}

}  // namespace throng::stage
