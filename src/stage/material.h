#pragma once

#include "base/random.h"
#include "config/table.h"
#include "shape/finish.h"
#include "stage/bands.h"
#include "stage/grain.h"

namespace throng::stage {

// Every surface is a blend of a matte coat and a blurred mirror. A kind of material sets the blend.
struct Material {
  // A flat shape, painted on.
  struct Mark {
    Vec2 center{0};
    Vec2 size{1};
    float round = 0;
    Rgb color{1};

    void describe(config::Table& table);
  };

  Rgb color{0.6F};
  float mirror = 0;
  float roughness = 0.4F;
  // The side of a checker's squares, or 0 for a plain color.
  float square = 0;
  Rgb other{0.1F};
  // For froth: the share of the daylight round it that it scatters every way, lit side or not.
  float milkiness = 0;
  // Whether the mirror is a clear coat: colorless, and stronger at a slant.
  bool coat = false;
  std::vector<Mark> marks{};
  // Along the first coordinate; 0 is never.
  float repeat = 0;
  std::optional<Grain> grain{};
  // Whether nobody chose the color, so that it gives way to a model's own.
  bool yields = false;
  std::optional<Bands> bands{};
  // Times the color, the radiance that it gives off.
  float glow = 0;
  // As in a Finish.
  float translucency = 0;
  // One of these multiplies the color of each copy.
  std::vector<Rgb> palette{};
  // Or one of these takes the place of every other color: a population's palette.
  std::vector<Rgb> dyes{};
  Rgb dye_of(uint32_t id) const { return dyes[scramble(id) % dyes.size()]; }

  // Files, and the side of the square that they cover where a mesh's coordinates are metres.
  std::optional<Path> texture{};
  std::optional<Path> normal_map{};
  float tile = 1;
  // What load_pictures() has made of them.
  std::shared_ptr<const shape::Finish> pictures{};
  // Null if it names none. Throws InputError.
  std::shared_ptr<const shape::Finish> load_pictures() const;

  // Whether bodies of it stand out from each other, in color or in light.
  bool vivid() const { return glow > 0 || translucency > 0 || !palette.empty() || !dyes.empty(); }
};

struct MaterialKind : Material {
  virtual ~MaterialKind() = default;
  virtual void describe(config::Table& table) = 0;

 protected:
  // What all the plain kinds take.
  void describe_extras(config::Table& table);
};

// The same kinds, with a different one for when `type` is left out.
const config::Kinds<MaterialKind>& usually_matte();
const config::Kinds<MaterialKind>& usually_silvery();
const config::Kinds<MaterialKind>& usually_glossy();

}  // namespace throng::stage
