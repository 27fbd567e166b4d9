#include "media/color_space.h"

#include "media/images/module.h"

namespace throng::media {

void ColorSpace::describe(config::Table& table) {
  table.note_place(place);
  table.add("config", config, "An OpenColorIO config file").by_default("throng's own");
  table.add("linear", linear, "Its name for linear Rec. 709, in which throng renders");
  table.add("space", space, "The color space to convert to, such as ACEScg");
  table.add("display", display, "Or a display, such as sRGB");
  table.add("view", view, "And one of that display's views, such as ACES").by_default("its first");
  table.one_of("space", "display");
  table.check("view", [this] { return !view.empty() && display.empty() ? "needs a display" : ""; });
}

Conversion::Conversion(const ColorSpace& to) : apply_(images::loaded().conversion(to)) {}

}  // namespace throng::media
