#include "shape/fish.h"

namespace throng::shape {

void FishOutline::describe(config::Table& table) {
  table.add("height", height, "Greatest height, without the fins").range(0.02, 1).unit("lengths").moves();
  table.add("width", width, "Greatest width").range(0.01, 0.5).unit("lengths").moves();
  table.add("deepest", deepest, "Distance from the nose to the greatest height").range(0.1, 0.6).unit("lengths");
  table.add("snout", snout, "0.5 is a round nose, 1 a wedge, and more a beak").range(0.3, 3);
  table.add("waist", waist, "Height in front of the tail, as a share of the greatest").range(0.05, 1);
  table.add("belly", belly, "Share of the height that lies below the nose").range(0.2, 0.8);
}

void FishTail::describe(config::Table& table) {
  table.add("length", length, "From the waist to the tips").range(0.05, 0.4).unit("lengths");
  table.add("height", height, "From tip to tip").range(0.02, 1).unit("lengths");
  table.add("fork", fork, "Depth of the notch, as a share of the tail's length").range(0, 0.75);
}

void FishFin::describe(config::Table& table) {
  table.add("at", at, "Distance from the nose to the fin's front").range(0.05, 0.9).unit("lengths");
  table.add("length", length, "Length of its base").range(0.01, 0.8).unit("lengths");
  table.add("height", height, "Length of its first ray; 0 leaves the fin out").range(0, 0.6).unit("lengths");
  table.add("taper", taper, "How much shorter its last ray is").range(0, 0.95);
}

void FishEye::describe(config::Table& table) {
  table.add("at", at, "Distance from the nose").range(0.02, 0.3).unit("lengths");
  table.add("size", size, "Diameter").range(0.005, 0.2).unit("lengths");
  table.color("color", color, "Color of the iris");
}

void FishMarkings::describe(config::Table& table) {
  table.color("back", back, "Color of the back");
  table.color("band", band, "Color of the sheen between back and flank");
  table.color("flank", flank, "Color of the flanks");
  table.color("belly", belly, "Color of the belly");
  table.color("fins", fins, "Color of the fins");
  table.color("ink", ink, "Color of spots, stripes and bars");
  table.add("back_depth", back_depth, "Share of the side that the back's color covers").range(0, 1);
  table.add("spots", spots, "Spots in a row along the upper flank").range(0, 40);
  table.add("stripes", stripes, "Stripes from gill to tail").range(0, 20);
  table.add("bars", bars, "Wavy bars across the back").range(0, 60);
  table.add("scales", scales, "Scales from nose to tail; 0 is smooth skin").range(0, 120);
}

void Fish::describe(config::Table& table) {
  table.add("length", length, "From the nose to the tail's tip").range(0.001, 100).unit("m").moves();
  table.group("outline", outline, "The body, without its fins");
  table.group("tail", tail, "The tail fin");
  table.group("dorsal", dorsal, "The fin on the back");
  table.group("anal", anal, "The fin under the rear");
  table.group("pelvic", pelvic, "The pair of fins under the belly");
  table.group("pectoral", pectoral, "The pair of fins behind the gills");
  table.group("eye", eye, "The eyes");
  table.group("markings", markings, "Colors and pattern");
  table.group("swim", swim, "The wave that runs down the body");
}

Spine Fish::spine() const {
  Spine sized = swim;
  sized.length = length;
  sized.girth = 0.5F * std::max(outline.height, outline.width);
  return sized;
}

Body Fish::build() const { return {fish_mesh(*this, 1), fish_mesh(*this, 2), spine(), fish_skin(*this)}; }

Fish::Section Fish::section(float along) const {
  const float waist_at = std::max(1 - tail.length, outline.deepest + 0.02F);
  float depth = 0;
  float girth = 0;
  if (along < outline.deepest) {
    const float front = 1 - square(1 - std::max(0.0F, along) / outline.deepest);
    depth = std::pow(front, outline.snout);
    girth = std::pow(front, 0.8F * outline.snout);
  } else {
    const float rear = saturate((along - outline.deepest) / (waist_at - outline.deepest));
    const float fullness = glm::mix(1 - rear * rear, 1 - smoothstep(0, 1, rear), 0.55F);
    const float into_tail = saturate((along - waist_at) / (body_end() - waist_at));
    depth = glm::mix(outline.waist, 1.0F, fullness) * (1 - 0.6F * square(into_tail));
    girth = glm::mix(0.7F * outline.waist, 1.0F, fullness) * (1 - 0.97F * into_tail);
  }
  const float belly = glm::mix(outline.belly, 0.5F, smoothstep(outline.deepest, waist_at, along));
  return {outline.height * depth * (1 - belly), -outline.height * depth * belly, 0.5F * outline.width * girth};
}

}  // namespace throng::shape
