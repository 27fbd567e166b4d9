#include "shape/body.h"
#include "shape/lathe.h"

namespace throng::shape {
namespace {

class Beetle final : public BodyPlan {
 public:
  void describe(config::Table& table) override {
    table.add("length", swim_.length, "From its head to its rear").range(0.001, 100).unit("m").moves();
    table.color("shell", shell_, "Color of its back");
    table.color("legs", legs_, "Color of its head and legs");
    table.group("swim", swim_, "Its waddle");
  }

  Spine spine() const override {
    Spine sized = swim_;
    sized.breadths.fill({0.4F, 0.4F});
    return sized;
  }

  Body build() const override { return {mesh_of(1), mesh_of(3), spine()}; }

 private:
  Mesh mesh_of(int detail) const {
    Mesh mesh;
    add_egg(mesh, Int2(7, 10) * detail, {0, 0.19F, -0.13F}, {0.29F, 0.19F, 0.37F}, shell_);
    add_egg(mesh, Int2(4, 8) * detail, {0, 0.17F, 0.22F}, {0.2F, 0.13F, 0.15F}, glm::mix(shell_, legs_, 0.35F));
    add_egg(mesh, Int2(4, 6) * detail, {0, 0.15F, 0.39F}, {0.11F, 0.08F, 0.11F}, legs_);
    for (const float side : {-1.0F, 1.0F})
      for (const float leg : {-1.0F, 0.0F, 1.0F})
        add_whisker(
            mesh,
            {{{0.15F * side, 0.12F, 0.14F * leg}, {0.35F * side, 0.17F, 0.24F * leg}, {0.44F * side, 0, 0.38F * leg}}},
            0.028F, legs_);
    for (Vec3& position : mesh.rest.positions) mesh.bindings.push_back(swim_.bind(position *= swim_.length));
    mesh.smooth_normals();
    return mesh;
  }

  Spine swim_{.length = 0.05F, .stride = 1, .sweep = 0.08F, .wavelength = 2, .girth = 0.3F};
  Rgb shell_{1};
  Rgb legs_{0.25F};
};

}  // namespace

config::Kind<BodyPlan> beetle_body() {
  return config::Kind<BodyPlan>::of<Beetle>("beetle", "A small runner, whose feet are at its origin");
}

}  // namespace throng::shape
