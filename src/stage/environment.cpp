#include "stage/environment.h"

namespace throng::stage {

void Sky::describe(config::Table& table) {
  table.color("color", color, "Radiance, the same in every direction").range(0, 1e4).cueable();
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
  table.add("surface", surface, "Height of the surface").range(-1e5, 1e5).unit("m").cueable();
  table.add("absorption", absorption, "Red, green and blue light absorbed").range(0, 20).unit("per m").cueable();
  table.add("scatter", scatter, "Red, green and blue light scattered").range(0, 20).unit("per m").cueable();
  table.add("glow", glow, "Multiplies the light that the water itself sends out").range(0, 20).cueable();
  table.add("ripples", ripples, "Steepness of the waves seen from below").range(0, 2).cueable();
  table.add("caustics", caustics, "Strength of the net of light on bodies").range(0, 1).cueable();
  table.add("shafts", shafts, "Strength of the shafts of sun").range(0, 1).cueable();
  table.add("specks", specks, "Drifting particles near the camera").range(0, 200).unit("per cubic m");
  table.add("current", current, "Velocity of the specks").range(-10, 10).unit("m/s");
}

void Environment::describe(config::Table& table) {
  table.group("sky", sky, "Light from all round");
  table.group("sun", sun, "Light from one direction");
  table.group("water", water, "Puts the scene under water");
}

}  // namespace throng::stage
