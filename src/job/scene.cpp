#include "job/scene.h"

namespace throng::job {

void Scene::describe(config::Table& table) {
  table.version();
  table.extends();
  table.add("duration", duration, "Length of the piece, which gives the default frames").range(0.001, 1e6).unit("s");
  table.add("fps", fps, "Frames a second");
  world.describe(table);
  table.group("environment", environment, "Light and water");
  table.group("camera", camera, "The eye");
  table.group("layout", layout, "The venue; or the name or path of a layout file", layout::layout_kinds())
      .may_be_named = true;
  table.group("render", render, "How light is computed");
  table.group("grade", grade, "How light becomes a picture; EXR is left as rendered");
  table.group("overlays", overlays, "Logos and flat colors, each over those before it");
  table.check("overlays", [this] {
    for (const auto& overlay : overlays)
      if (overlay.value.behind) render.background = render::Background::transparent;
    return "";
  });
  table.group("cues", cues, "What happens in every take");
  table.check("populations", [this] {
    if (environment.water) world.surface = environment.water->surface;
    if (environment.tank) world.tank = environment.tank->water();
    world.check_needs();
    if (camera.track) world.named(*camera.track, camera.place);
    if (camera.follow) world.named(camera.follow->population, camera.follow->place);
    return "";
  });
}

}  // namespace throng::job
