#include "shape/fish.h"

#include "base/exact.h"

namespace throng::shape {
namespace {

Vec3 tail_point(const Fish& fish, float across, float outward) {
  const FishTail& tail = fish.tail;
  const float root = 1 - 1.05F * tail.length;
  const Fish::Section section = fish.section(root);
  const float lobe = 2 * across - 1;
  const float short_by = tail.fork >= 0 ? tail.fork * (1 - exact::pow(std::abs(lobe), 0.9F))
                                        : -tail.fork * (1 - std::sqrt(1 - 0.96F * lobe * lobe));
  const Vec3 base(0, glm::mix(section.bottom, section.top, across) * 0.95F, root);
  const Vec3 tip(0, 0.5F * tail.height * lobe, 1 - short_by * tail.length);
  const float bow = 0.07F * tail.height * lobe * std::abs(lobe) * exact::sin(pi * outward);
  return glm::mix(base, tip, outward) + Vec3(0, bow, 0);
}

}  // namespace

void FishOutline::describe(config::Table& table) {
  table.add("height", height, "Greatest height, without the fins").range(0.02, 1).unit("lengths");
  table.add("width", width, "Greatest width").range(0.01, 0.5).unit("lengths");
  table.add("deepest", deepest, "Distance from the nose to the greatest height").range(0.1, 0.6).unit("lengths");
  table.add("snout", snout, "0.5 is a round nose, 1 a wedge, and more a beak").range(0.3, 3);
  table.add("waist", waist, "Height in front of the tail, as a share of the greatest").range(0.05, 1);
  table.add("belly", belly, "Share of the height that lies below the nose").range(0.2, 0.8);
  top.describe(table, "top", "Draws the back instead: lengths from the nose, and shares of its greatest height");
  bottom.describe(table, "bottom", "The same for the belly");
}

void FinWeb::describe(config::Table& table) {
  table.color("color", color, "Color of its web").by_default("markings.fins");
  table.color("rim", rim, "Color of its outer edge").by_default("none");
  table.add("rim_width", rim_width, "Share of each ray that this covers").range(0.01, 1);
  table.add("clear", clear, "How far one sees through the web").range(0, 0.95);
  table.add("rays", rays, "Rays in it").range(1, 60);
}

void FishTail::describe(config::Table& table) {
  table.add("length", length, "From the waist to the tips").range(0.05, 0.4).unit("lengths").moves();
  table.add("height", height, "From tip to tip").range(0.02, 1).unit("lengths").moves();
  table.add("fork", fork, "Depth of the notch, as a share of the tail's length; under 0, it is rounded")
      .range(-0.75, 0.75);
  web.describe(table);
}

void FishFin::describe(config::Table& table) {
  table.add("at", at, "Distance from the nose to the fin's front").range(0.05, 0.9).unit("lengths");
  table.add("length", length, "Length of its base").range(0.01, 0.8).unit("lengths");
  table.add("height", height, "Length of its longest ray; 0 leaves the fin out").range(0, 0.6).unit("lengths").moves();
  table.add("taper", taper, "How much shorter its last ray is").range(0, 0.95);
  table.add("rake", rake, "How far back its first and last rays lean").range(-30, 120).unit("degrees").moves();
  edge.describe(table, "edge", "In place of taper: shares of the way along its base, and of its height");
  web.describe(table);
}

void FishEye::describe(config::Table& table) {
  table.add("at", at, "Distance from the nose").range(0.02, 0.3).unit("lengths");
  table.add("size", size, "Diameter").range(0.005, 0.2).unit("lengths");
  table.add("height", height, "Share of the way up from the nose's level to the back").range(-0.5, 0.85);
  table.add("bulge", bulge, "At 0 it is painted on; more makes it a ball that can look about").range(0, 1);
  table.color("color", color, "Color of the iris");
}

void FishPatch::describe(config::Table& table) {
  table.add("center", center, "From the nose: back, and up").range(-1, 2).unit("lengths");
  table.add("size", size, "Its length and height").range(0.001, 4).unit("lengths");
  table.add("lean", lean, "How far back it moves for each length up").range(-5, 5);
  table.add("bow", bow, "How far back it has curved, a tenth of a length up or down").range(-0.5, 0.5).unit("lengths");
  table.add("blur", blur, "Width of its edge").range(0.0005, 1).unit("lengths");
  table.color("color", color, "Its color");
  table.add("border", border, "Width of a line of ink round it").range(0, 0.2).unit("lengths");
  table.choice("on", on, {"all", "body", "fins"}, "Where it shows; never on the paired fins");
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
  table.add("silver", silver, "How far the flanks are set with mirrors that face the water beside them").range(0, 1);
  table.group("patches", patches, "Ovals and bands, each painted over those before it");
}

void Fish::describe(config::Table& table) {
  table.add("length", length, "From the nose to the tail's tip").range(0.001, 100).unit("m").moves();
  table.group("outline", outline, "The body, without its fins").moves();
  table.group("tail", tail, "The tail fin");
  table.group("dorsal", dorsal, "The fin on the back");
  table.group("anal", anal, "The fin under the rear");
  table.group("pelvic", pelvic, "The pair of fins under the belly");
  table.group("pectoral", pectoral, "The pair of fins behind the gills");
  table.group("eye", eye, "The eyes");
  table.group("markings", markings, "Colors and pattern");
  table.group("swim", swim, "The wave that runs down the body");
  table.add("detail", detail, "Multiplies the mesh's segments, for a fish that is seen large").range(1, 4);
}

Spine Fish::spine() const {
  Spine sized = swim;
  sized.length = length;
  sized.girth = 0.5F * std::max(outline.height, outline.width);
  // A fin's tip is soft, and may brush things.
  const auto reach = [](const FishFin& fin) { return 0.8F * fin.height * exact::circle(radians(fin.rake.x)).x; };
  for (size_t joint = 0; joint < spine_joints; ++joint) {
    const Section cut = section(static_cast<float>(joint) / (spine_joints - 1));
    // An egg is wider than the oval within it.
    sized.breadths[joint] = {1.1F * cut.half_width, std::max(cut.top, -cut.bottom)};
  }
  sized.breadths[spine_joints / 3].y += std::max({0.0F, reach(dorsal), reach(anal)});
  sized.breadths.back() = {0.02F, 0.5F * tail.height};
  return sized;
}

Body Fish::build() const {
  return {fish_mesh(*this, detail), fish_mesh(*this, 2 * detail), spine(), fish_skin(*this), true, fish_limbs(*this)};
}

Fish::Section Fish::section(float along) const {
  const float waist_at = std::max(1 - tail.length, outline.deepest + 0.02F);
  float depth = 0;
  float girth = 0;
  if (along < outline.deepest) {
    const float front = 1 - square(1 - std::max(0.0F, along) / outline.deepest);
    depth = exact::pow(front, outline.snout);
    girth = exact::pow(front, 0.8F * outline.snout);
  } else {
    const float rear = saturate((along - outline.deepest) / (waist_at - outline.deepest));
    const float fullness = glm::mix(1 - rear * rear, 1 - smoothstep(0, 1, rear), 0.55F);
    const float into_tail = saturate((along - waist_at) / (body_end() - waist_at));
    depth = glm::mix(outline.waist, 1.0F, fullness) * (1 - 0.6F * square(into_tail));
    girth = glm::mix(0.7F * outline.waist, 1.0F, fullness) * (1 - 0.97F * into_tail);
  }
  const float belly = glm::mix(outline.belly, 0.5F, smoothstep(outline.deepest, waist_at, along));
  const float top = outline.top.empty() ? depth * (1 - belly) : outline.top(along) * (1 - outline.belly);
  const float bottom = outline.bottom.empty() ? depth * belly : outline.bottom(along) * outline.belly;
  return {outline.height * std::max(top, -bottom), -outline.height * bottom, 0.5F * outline.width * girth};
}

// The section is an egg, with the belly as its keel.
Vec3 Fish::skin_point(float along, float around) const {
  const Section cut = section(along);
  const float rise = exact::cos(around);
  return {cut.half_width * exact::sin(around) * (1 + 0.16F * rise), glm::mix(cut.bottom, cut.top, 0.5F + 0.5F * rise),
          along};
}

const FishFin& Fish::fin(Fin which) const {
  const std::array all{&dorsal, &anal, &pelvic, &pectoral};
  return *all.at(static_cast<size_t>(which) - 1);
}

Vec3 Fish::fin_point(Fin which, float across, float outward) const {
  if (which == Fin::tail) return tail_point(*this, across, outward);
  const FishFin& own = fin(which);
  const bool keel = which == Fin::dorsal || which == Fin::anal;
  const float share = own.edge.empty() ? 1 - own.taper * exact::pow(across, keel ? 0.7F : 1) : own.edge(across);
  const float rake = radians(glm::mix(own.rake.x, own.rake.y, across));
  const float along = std::min(own.at + own.length * across * (keel ? 1 : 0.5F), body_end());
  const float ray = own.height * std::max(share, 0.01F) * outward;
  const Vec3 way(0, exact::cos(rake) * (which == Fin::dorsal ? 1.0F : -1.0F), exact::sin(rake));
  if (keel)
    return Vec3(0, 0.93F * (which == Fin::dorsal ? section(along).top : section(along).bottom), along) + way * ray;
  // A tall fish has its pectorals well up the flank, and short at the base.
  const float tallness = std::max(1.0F, outline.height / 0.17F);
  const bool low = which == Fin::pelvic;
  const float around = low ? 2.8F + 0.2F * across : 1.7F + (0.45F + 0.2F * across) / tallness;
  const float out = low ? 0.3F - 0.2F * across : 0.4F - 0.1F * across;
  return skin_point(along, around) * Vec3(0.9F, 0.95F, 1) + Vec3(out, 0.93F * way.y, 0.93F * way.z) * ray;
}

}  // namespace throng::shape
