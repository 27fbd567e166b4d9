#include "job/author/catalog.h"

#include "job/scene.h"
#include "job/shipped.h"
#include "layout/screen_plan.h"
#include "media/delivery.h"
#include "shape/collider.h"
#include "shape/fixture/fixture.h"
#include "sim/flock/behavior.h"
#include "sim/flock/start.h"

namespace throng::job {
namespace {

// The first sentence of the comment that opens it.
std::string about(const Path& file) {
  const std::string text = read_file(file);
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with('#')) break;
    lines.emplace_back(trim(line.substr(1)));
  }
  std::string comment = join(lines, " ") + ' ';
  comment = replaced(comment, ".\" ", "\". ");
  return comment.substr(0, comment.find(". "));
}

Listing of_shelf(const std::string& title, const Shelf& shelf) {
  Listing listing{title, {}};
  for (const std::string& name : shipped_names(shelf))
    listing.entries.push_back({name, about(shipped_file(shelf, name))});
  return listing;
}

template <typename Base>
Listing of_kinds(const std::string& what, const config::Kinds<Base>& kinds) {
  Listing listing{fmt::format("kinds of {}", what), {}};
  for (const config::Kind<Base>& kind : kinds.all) listing.entries.push_back({kind.name, kind.help});
  return listing;
}

}  // namespace

const std::vector<std::string>& catalog_topics() {
  static const std::vector<std::string> topics{"scenes", "seeds", "layouts", "deliveries", "kinds"};
  return topics;
}

std::vector<Listing> catalog(size_t topic) {
  constexpr std::array shelves{scene_shelf, seed_shelf, layout_shelf, delivery_shelf};
  if (topic < shelves.size()) return {of_shelf(catalog_topics()[topic], shelves[topic])};
  return {of_kinds("population", sim::population_kinds()),
          of_kinds("behavior", sim::behavior_kinds()),
          of_kinds("start", sim::start_kinds()),
          of_kinds("body", shape::body_kinds()),
          of_kinds("material", stage::usually_matte()),
          of_kinds("shape, for a behavior", shape::collider_kinds()),
          of_kinds("shape, for a prop", shape::fixture_kinds()),
          of_kinds("screen", layout::screen_kinds()),
          of_kinds("delivery", media::delivery_kinds())};
}

}  // namespace throng::job
