#include "stage/environment.h"

namespace throng::stage {
namespace {

// From the published fading of daylight in each type, and type II's scatter. The others' scatter is scaled from that
// by how much faster than pure water they dim blue light.
void take_type(Water& water) {
  const std::array<Vec3, 6> fading{{{0.357F, 0.060F, 0.019F},
                                    {0.371F, 0.073F, 0.034F},
                                    {0.393F, 0.100F, 0.062F},
                                    {0.431F, 0.145F, 0.122F},
                                    {0.431F, 0.145F, 0.174F},
                                    {0.478F, 0.211F, 0.288F}}};
  const Vec3 own = fading.at(static_cast<size_t>(water.type) - 1);
  water.scatter = Vec3(0.164F, 0.184F, 0.195F) * ((own.b - 0.01F) / (fading[2].b - 0.01F));
  water.absorption = own - Water::lost_in_scatter * water.scatter;
}

}  // namespace

void Sky::describe(config::Table& table) {
  table.color("color", color, "Radiance, the same in every direction").range(0, 1e4).cueable();
  table.choice("look", look, {"plain", "day", "space"},
               "What the camera sees of it where there is no water: that color, a blue sky, or stars");
  table.add("haze", haze, "Where there is no water: one over the distance at which bodies have mostly faded into it")
      .range(0, 20)
      .unit("per m")
      .cueable();
  table.add("clouds", clouds, "Share of it that they cover, over water or by day; they give no light or shade")
      .range(0, 1)
      .cueable();
}

void Sun::describe(config::Table& table) {
  table.add("toward", toward, "Direction in which it lies; water bends it toward the zenith")
      .range(-1e6, 1e6)
      .cueable();
  table.color("color", color, "Multiplies its light").range(0, 100).cueable();
  table.add("irradiance", irradiance, "Light on a surface that faces it; 0 is no sun").range(0, 1e5).cueable();
  table.add("angle", angle, "Its apparent width, which softens shadows").range(0, 45).unit("degrees").cueable();
  table.check("toward", [this] { return length_squared(toward) < 1e-12F ? "must not be all zeros" : ""; });
}

void Water::describe(config::Table& table) {
  config::Parameter& kind = table.choice("type", type, {"custom", "i", "ib", "ii", "iii", "1c", "3c"},
                                         "A Jerlov water type, which sets the defaults of absorption and scatter");
  kind.read = [this, read = kind.read](const config::Node& node, const config::Scope& scope) {
    read(node, scope);
    if (type != Type::custom) take_type(*this);
  };
  table.add("surface", surface, "Height of the surface").range(-1e5, 1e5).unit("m").cueable().moves();
  table.add("absorption", absorption, "Red, green and blue light absorbed").range(0, 20).unit("per m").cueable();
  table.add("scatter", scatter, "Red, green and blue light scattered").range(0, 20).unit("per m").cueable();
  table.add("glow", glow, "Multiplies the light that the water itself sends out").range(0, 20).cueable();
  table.add("swell", swell, "Height of the long waves, from trough to crest").range(0, 3).unit("m").cueable();
  table.add("ripples", ripples, "Steepness of the short ones").range(0, 2).cueable();
  table.add("caustics", caustics, "Strength of the net of light on bodies").range(0, 1).cueable();
  table.add("shafts", shafts, "Strength of the shafts of sun").range(0, 1).cueable();
  table.add("specks", specks, "Drifting particles near the camera").range(0, 200).unit("per cubic m");
  table.add("current", current, "Velocity of the specks").range(-10, 10).unit("m/s");
}

void Lamp::describe(config::Table& table) {
  table.position("position", position, "Where it hangs").cueable();
  table.position("look_at", look_at, "The middle of its pool of light").cueable();
  table.color("color", color, "Multiplies its light").range(0, 100).cueable();
  table.add("irradiance", irradiance, "Light on a surface that faces it, at look_at").range(0, 1e5).cueable();
  table.add("width", width, "Its diameter, which softens shadows").range(0, 100).unit("m").cueable();
  table.add("cone", cone, "From one side of its beam to the other; 360 is all round")
      .range(1, 360)
      .unit("degrees")
      .cueable();
  table.add("softness", softness, "Share of the beam's width over which it fades").range(0.01, 1).cueable();
  table.check("look_at", [this] {
    return length_squared(look_at - position) < 1e-12F ? "must differ from the lamp's position" : "";
  });
}

void Tank::Bubbler::describe(config::Table& table) {
  table.position("position", position, "Where they start");
  table.add("rate", rate, "Bubbles").range(0.01, 2000).unit("per s");
  table.add("size", size, "Diameter of the largest").range(1e-4, 0.1).unit("m").cueable();
}

void Tank::describe(config::Table& table) {
  table.position("center", center, "The middle of the water").moves();
  table.add("size", size, "The water's width, height and depth").range(0.02, 100).unit("m").moves();
  table.add("absorption", absorption, "Red, green and blue light absorbed").range(0, 20).unit("per m").cueable();
  table.add("haze", haze, "How fast things fade into the tint").range(0, 20).unit("per m").cueable();
  table.color("tint", tint, "Radiance of the haze").range(0, 100).cueable();
  table.color("ambient", ambient, "Radiance that the glass and surface keep in; it is strongest from above")
      .range(0, 100)
      .cueable();
  table.color("backing", backing, "Radiance of the frosted wall at -Z, which is brightest at the top")
      .range(0, 100)
      .cueable();
  table.add("ripples", ripples, "Steepness of the surface's waves").range(0, 4).cueable();
  table.add("caustics", caustics, "Strength of the net of light on bodies").range(0, 1).cueable();
  table.add("shafts", shafts, "Strength of the lamps' rays in the water").range(0, 10).cueable();
  table.group("bubblers", bubblers, "Columns of bubbles");
}

void Environment::describe(config::Table& table) {
  table.group("sky", sky, "Light from all round");
  table.group("sun", sun, "Light from one direction");
  table.group("lamps", lamps, "Lights that are near");
  table.group("water", water, "An open sea, seen from below or above");
  table.group("tank", tank, "Or a glass tank, seen from outside or within");
  table.check("tank", [this] { return water && tank ? "cannot be given with water" : ""; });
  table.check("lamps",
              [this] { return lamps.size() > most_lamps ? fmt::format("must be {} at the most", most_lamps) : ""; });
}

}  // namespace throng::stage
