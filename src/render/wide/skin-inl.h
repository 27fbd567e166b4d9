// What a body's markings, finishes and material come to where it is hit.
#if defined(THRONG_RENDER_SKIN_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_RENDER_SKIN_INL_H
#undef THRONG_RENDER_SKIN_INL_H
#else
#define THRONG_RENDER_SKIN_INL_H
#endif

#include "render/pictures.h"
#include "render/wide/paints-inl.h"
#include "render/wide/rays-inl.h"
#include "render/wide/surface-inl.h"

HWY_BEFORE_NAMESPACE();
namespace throng::render::HWY_NAMESPACE {

// The actors that some rays have hit, and their triangles.
struct Bodies {
  Bodies(const Cast& cast, const Hits& found, Lanes wanted) : hits(found), lanes(wanted) {
    const std::array names{stored(hits.body), stored(hits.triangle)};
    std::array<Packet<Quad>, 4> table;
    for (Packet<Quad>& rows : table) clear(rows);
    for (const size_t lane : lanes) {
      const Actor& actor = *(actors[lane] = &cast.actors()[names[0][lane]]);
      const Mat3& axes = actor.turn;
      table[0][lane] = quad(axes[0], axes[1].x);
      table[1][lane] = Quad{axes[1].y, axes[1].z, axes[2].x, axes[2].y};
      table[2][lane] = Quad{axes[2].z, actor.position.x, actor.position.y, actor.position.z};
      table[3][lane] =
          Quad{actor.scale, actor.length, std::bit_cast<float>(actor.batch), std::bit_cast<float>(actor.traits)};
      if (!actor.is(trait::hairy)) triangles[lane] = &actor.form->mesh->triangles[names[1][lane]];
    }
    const std::array all{columns(table[0]), columns(table[1]), columns(table[2]), columns(table[3])};
    turn = {all[0].xyz, {all[0].w, all[1].xyz.x, all[1].xyz.y}, {all[1].xyz.z, all[1].w, all[2].xyz.x}};
    position = {all[2].xyz.y, all[2].xyz.z, all[2].w};
    scale = all[3].xyz.x;
    length = all[3].xyz.y;
    batch = bits_of(all[3].xyz.z);
    traits = bits_of(all[3].w);
    shares = rows({1 - hits.corners.x - hits.corners.y, hits.corners.x, hits.corners.y}, 0);
  }

  HWY_INLINE Lanes that_are(int32_t trait) const { return any_of(traits, trait); }

  // Within one lane's triangle, from at(vertex), which gives a Quad.
  template <typename At>
  HWY_INLINE Quad across(size_t lane, const At& at) const {
    const shape::Triangle& triangle = *triangles[lane];
    return at(triangle[0]) * shares[lane][0] + at(triangle[1]) * shares[lane][1] + at(triangle[2]) * shares[lane][2];
  }

  // Of one of the lists that values(mesh) gives, with an item for each vertex.
  template <typename Values>
  HWY_INLINE Wide3 across(Lanes some, const Values& values) const {
    return fetch(some,
                 [&](size_t lane) {
                   return across(lane, [all = values(*actors[lane]->form->mesh).data()](uint32_t vertex) {
                     if constexpr (sizeof(*all) == sizeof(Vec2))
                       return Quad{all[vertex].x, all[vertex].y, 0, 0};
                     else
                       return quad(all[vertex]);
                   });
                 })
        .xyz;
  }

  const Hits& hits;
  Lanes lanes;
  Packet<const Actor*> actors;
  // Strands have none.
  Packet<const shape::Triangle*> triangles;
  // Of the three corners.
  Packet<Quad> shares;
  Basis turn;
  Wide3 position;
  Wide scale;
  Wide length;
  Whole batch;
  Whole traits;
};

// Those of one batch. All is in the bodies' own axes and units.
struct Dab {
  const Bodies& bodies;
  Lanes lanes;
  const shape::Body& body;
  const stage::Material& material;
  const Wide3& smooth;
  const Wide3& view;
  // One in front, and minus one behind.
  const Wide& side;
  const Wide& footprint;

  HWY_INLINE Wide3 at_rest() const {
    return bodies.across(lanes, [](const shape::Mesh& mesh) -> auto& { return mesh.rest.positions; });
  }
  HWY_INLINE Wide2 uv() const {
    const Wide3 uv = bodies.across(lanes, [](const shape::Mesh& mesh) -> auto& { return mesh.uvs; });
    return {uv.x, uv.y};
  }
};

// As a Texel, but the color is the whole of it.
struct Skin {
  Wide3 color;
  Wide3 tilt;
  Wide mirror;
  Wide roughness;
  Wide clear;
  Wide translucency;
};

inline void add_markings(Skin& skin, const Dab& dab) {
  const shape::Texture& markings = *dab.body.markings;
  Wide footprint = dab.footprint;
  // A wing or a flipper is large in the picture, but has a small corner of the texture.
  if (const Lanes giants = dab.lanes & dab.bodies.that_are(trait::of(Role::giant))) {
    const Wide4 thinning = fetch(giants, [&](size_t lane) {
      const shape::Mesh& mesh = *dab.bodies.actors[lane]->form->mesh;
      const shape::Triangle& corners = *dab.bodies.triangles[lane];
      return Quad{markings.thinning({mesh.uvs[corners[0]], mesh.uvs[corners[1]], mesh.uvs[corners[2]]},
                                    glm::length(mesh.area_normal(corners)))};
    });
    footprint *= choose(giants, thinning.xyz.x, 1);
  }
  const auto [first, second] = markings_at(markings, dab.uv(), footprint, dab.lanes);
  // A web that one can see through glows with the light behind it.
  skin = {first.xyz, {0, second.xyz.x, second.xyz.y}, first.w, second.xyz.z, second.w, min(0.4F, 3 * second.w)};
}

inline void add_pictures(Skin& skin, const Dab& dab) {
  std::array<Packet<Quad>, 2> table;
  clear(table[0]);
  clear(table[1]);
  for (const size_t lane : dab.lanes) {
    const Pictured one = pictured(*dab.bodies.actors[lane], dab.material, dab.bodies.hits[lane], dab.footprint[lane]);
    table[0][lane] = quad(one.color, one.clear);
    table[1][lane] = quad(one.tilt, one.translucency);
  }
  const Wide4 color = columns(table[0]);
  const Wide4 tilt = columns(table[1]);
  skin.color *= color.xyz;
  skin.tilt = mul_add(tilt.xyz, dab.side, skin.tilt);
  skin.clear = max(skin.clear, color.w);
  skin.translucency = max(skin.translucency, tilt.w);
}

inline void add_material(Skin& skin, const Dab& dab) {
  const stage::Material& material = dab.material;
  const Bodies& bodies = dab.bodies;
  skin.translucency = max(skin.translucency, material.translucency);
  const auto id = [&](size_t lane) { return bodies.actors[lane]->instance->id; };
  if (!material.dyes.empty()) {
    skin.color = fetch(dab.lanes, [&](size_t lane) { return quad(material.dye_of(id(lane))); }).xyz *
                 sqrt(saturate(1.6F * luminance(skin.color)));
    return;
  }
  if (const std::vector<Rgb>& palette = material.palette; !palette.empty())
    skin.color *= fetch(dab.lanes, [&](size_t lane) { return quad(palette[scramble(id(lane)) % palette.size()]); }).xyz;
  const bool painted = material.square > 0 || !material.marks.empty();
  if (material.bands) {
    const Wide3 point = dab.at_rest() * (2 * bodies.scale / bodies.length);
    skin.color *= fetch(dab.lanes, [&](size_t lane) { return quad(material.bands->at(point[lane])); }).xyz;
  } else if (material.grain) {
    const Grained grained = grain_at(material, dab.at_rest() * bodies.scale, dab.smooth, dab.view,
                                     bodies.turn.out(dab.smooth).y, dab.footprint * bodies.scale, dab.lanes);
    skin.color *= grained.color;
    skin.tilt += grained.tilt;
  } else if (painted && dab.body.mesh.uvs_in_metres) {
    skin.color *= painted_at(material, dab.uv(), dab.footprint);
  } else if (painted) {
    const Wide3 rest = dab.at_rest();
    skin.color *= painted_at(material, {rest.x, rest.z}, dab.footprint);
  } else if (!material.yields || (dab.body.finishes.empty() && !material.texture && material.palette.empty())) {
    skin.color *= material.color;
  }
}

HWY_INLINE Skin skin_of(const Dab& dab) {
  // Strands are satin: a sharp highlight on something so thin would sparkle.
  if (const std::optional<shape::Strands>& strands = dab.body.strands) {
    const Packet<int32_t> links = stored(dab.bodies.hits.triangle);
    const Wide3 color = fetch(dab.lanes, [&](size_t lane) { return quad(strands->colors[links[lane]]); }).xyz;
    return {color * dab.material.color, zeros, 0.5F, 2, 0, 0};
  }
  Skin skin{ones, zeros, 1, 1, 0, 0};
  if (dab.body.markings) add_markings(skin, dab);
  if (!dab.body.finishes.empty() || dab.material.pictures) add_pictures(skin, dab);
  if (!dab.body.mesh.colors.empty())
    skin.color *= dab.bodies.across(dab.lanes, [](const shape::Mesh& mesh) -> auto& { return mesh.colors; });
  add_material(skin, dab);
  return skin;
}

// The corners of the triangles that were hit, as they are posed.
struct Corners {
  explicit Corners(const Bodies& bodies) {
    std::array<Packet<Quad>, 6> table;
    for (Packet<Quad>& rows : table) clear(rows);
    for (const size_t lane : bodies.lanes.without(bodies.that_are(trait::hairy))) {
      const shape::Vertices& vertices = bodies.actors[lane]->form->vertices;
      for (size_t corner = 0; corner < 3; ++corner) {
        const uint32_t vertex = (*bodies.triangles[lane])[corner];
        table[corner][lane] = quad(vertices.positions[vertex]);
        table[corner + 3][lane] = quad(vertices.normals[vertex]);
      }
    }
    const Wide2& at = bodies.hits.corners;
    shares = {1 - at.x - at.y, at.x, at.y};
    point = rounded = zeros;
    for (size_t corner = 0; corner < 3; ++corner) {
      point = mul_add(positions[corner] = columns(table[corner]).xyz, shares[corner], point);
      rounded = mul_add(normals[corner] = columns(table[corner + 3]).xyz, shares[corner], rounded);
    }
  }

  // A smooth surface bulges above its facets. Rays that start on the bulge do not find
  // the facets' shadows along the terminator (Hanika, 2021).
  HWY_INLINE Wide3 bulge(const Wide& side) const {
    Wide3 lift = zeros;
    for (size_t corner = 0; corner < 3; ++corner)
      lift = mul_add(normals[corner],
                     side * shares[corner] * max(0, side * dot(positions[corner] - point, normals[corner])), lift);
    return lift;
  }

  std::array<Wide3, 3> positions;
  std::array<Wide3, 3> normals;
  std::array<Wide, 3> shares;
  Wide3 point;
  Wide3 rounded;
};

HWY_INLINE Wide footprint_at(const Acuity& acuity, const Wide3& point) {
  return mul_add(length(point - acuity.eye), acuity.pixel_angle, acuity.pixel_width);
}

HWY_INLINE Wide clearance(const Wide3& point, const Wide& distance) {
  return mul_add(largest(abs(point)) + distance, clearance_per_metre, least_clearance);
}

// The same rays, from just beyond their hits.
HWY_INLINE Rays past(const Rays& rays, const Hits& hits) {
  return rays_from(rays.at(hits.distance + 8 * clearance(rays.origin, hits.distance)), rays.time, rays.direction);
}

// Markings are averaged over `footprint` metres.
inline Surface surface_of(const Cast& cast, const Bodies& bodies, const Rays& rays, const Wide& footprint) {
  const Hits& hits = bodies.hits;
  const Wide3 view = -bodies.turn.in(rays.direction);
  Wide3 facet = normalize_or(hits.facet, view);
  facet = facet * with_sign(1, dot(facet, view));
  const Corners corners(bodies);
  const Wide side = choose(dot(corners.rounded, facet) < 0, Wide(-1), 1);
  const Lanes curved = bodies.that_are(trait::smooth);
  const Wide3 smooth = curved ? choose(curved, normalize_or(corners.rounded * side, facet), facet) : facet;
  const Wide own_footprint = footprint / bodies.scale;

  Skin skin{zeros, zeros, 0, 1, 0, 0};
  Wide glow = 0;
  Wide milkiness = 0;
  Lanes coated;
  for (const Lanes lanes : Groups(bodies.batch, bodies.lanes)) {
    const Actor& actor = *bodies.actors[*lanes];
    const stage::Material& material = cast.material(actor);
    const Skin own = skin_of({bodies, lanes, actor.prototype->body(), material, smooth, view, side, own_footprint});
    skin = {choose(lanes, own.color, skin.color),
            choose(lanes, own.tilt, skin.tilt),
            choose(lanes, min(1, own.mirror * material.mirror), skin.mirror),
            choose(lanes, own.roughness * material.roughness, skin.roughness),
            choose(lanes, own.clear, skin.clear),
            choose(lanes, own.translucency, skin.translucency)};
    glow = choose(lanes, material.glow, glow);
    milkiness = choose(lanes, material.milkiness, milkiness);
    if (material.coat) coated = coated | lanes;
  }

  Surface surface;
  const Wide3 point = rays.at(hits.distance);
  const Wide3 clear = facet * (clearance(point, hits.distance + bodies.length) +
                               only(bodies.that_are(trait::hairy), 1e-4F * bodies.scale));
  surface.position =
      point + bodies.turn.out(curved ? mul_add(corners.bulge(side), only(curved, bodies.scale), clear) : clear);
  surface.smooth = bodies.turn.out(smooth);
  surface.matte = skin.color * (1 - skin.mirror);
  surface.mirror = surface.through = surface.behind = zeros;
  // It is brightest face on, which is what shows its shape.
  surface.glow = skin.color * (glow * mul_add(abs(dot(smooth, view)), 0.65F, 0.35F));
  surface.milkiness = milkiness;
  surface.clear = skin.clear;
  surface.own_point = corners.point;
  surface.back = side < 0;
  Wide3 normal = normalize_or(smooth + skin.tilt, facet);
  const Lanes shiny = skin.mirror > 0;
  if (shiny) {
    // At an outline the rounded normal can face away from the viewer.
    constexpr float least_rise = 0.05F;
    const Wide rise = dot(normal, view);
    normal = choose(shiny & (rise < least_rise), normalize(mul_add(view, least_rise - rise, normal)), normal);
    const Wide level = 1 - max(rise, least_rise);
    const Wide slant = square(square(level)) * level;
    coated = coated & shiny;
    surface.mirror = choose(coated, Wide3(mix(skin.mirror, 1, 0.25F * slant)),
                            mix(skin.color, sqrt(max(skin.color, zeros)), slant) * skin.mirror);
    surface.matte = choose(coated, skin.color * (ones - surface.mirror), surface.matte);
  }
  surface.normal = bodies.turn.out(normal);
  surface.lobe = Lobe(surface.normal, -rays.direction, skin.roughness);
  surface.mirrors = shiny & (largest(surface.mirror) > 0);
  surface.thin = skin.translucency * largest(surface.matte) > 0;
  if (surface.thin) {
    surface.through = surface.matte * skin.translucency;
    surface.matte = surface.matte - surface.through;
    surface.behind = point + bodies.turn.out(mul_add(corners.bulge(-side), only(curved, bodies.scale), -clear));
  }
  return surface;
}

}  // namespace throng::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
