#include "job/takes_job.h"

#include "render/overlay.h"

namespace throng::job {
namespace {

constexpr size_t most_tiles = 400;
constexpr int usual_width = 2400;
constexpr int gutter = 6;
constexpr int line_height = 20;

// The overrides that make one tile, each as KEY=VALUE.
using Variant = std::vector<std::string>;

// At the commas that are not within brackets or quotes.
std::vector<std::string> values_in(std::string_view list) {
  std::vector<std::string> values(1);
  int depth = 0;
  bool quoted = false;
  for (const char letter : list) {
    quoted = quoted != (letter == '"');
    depth += static_cast<int>(letter == '[' || letter == '{') - static_cast<int>(letter == ']' || letter == '}');
    if (letter == ',' && depth == 0 && !quoted)
      values.emplace_back();
    else
      values.back() += letter;
  }
  return values;
}

std::vector<Variant> variants_of(const TakesOptions& options) {
  std::vector<Variant> all{{}};
  const auto multiply = [&](std::string_view key, const std::vector<std::string>& values) {
    if (all.size() * values.size() > most_tiles)
      throw InputError("that makes {} tiles, but a sheet holds {} at the most", all.size() * values.size(), most_tiles);
    if (std::ranges::any_of(all[0],
                            [&](const std::string& set) { return set.starts_with(fmt::format("{}=", trim(key))); }))
      throw InputError("--vary: {} is varied twice", key);
    std::vector<Variant> more;
    for (const Variant& variant : all)
      for (const std::string& value : values)
        more.emplace_back(variant).push_back(fmt::format("{}={}", trim(key), trim(value)));
    all = std::move(more);
  };
  const bool by_seed = options.seeds || options.varied.empty();
  if (const std::optional<std::string>& seed = options.render.take.seed; by_seed && seed && parse_number(*seed))
    throw InputError("--seed {0} would be replaced on every tile; give --seeds {0}, or a range", *seed);
  if (by_seed) {
    std::vector<std::string> seeds;
    for (const int64_t seed : parse_numbers("--seeds", options.seeds.value_or("1-12")))
      seeds.push_back(std::to_string(seed));
    multiply("seed", seeds);
  }
  for (const std::string& varied : options.varied) {
    const size_t equals = varied.find('=');
    if (equals == std::string::npos) throw InputError("--vary {}: expected dotted.key=a,b,c", varied);
    multiply(varied.substr(0, equals), values_in(varied.substr(equals + 1)));
  }
  return all;
}

// Tiles in rows, each over its label.
class Sheet {
 public:
  Sheet(Int2 tile, size_t count, size_t lines, size_t together)
      : tile_(tile),
        cell_(tile + gutter + Int2(0, line_height * lines)),
        count_(count),
        columns_(columns_for(tile, count, together)) {}

  // As few as make a sheet no taller than it is wide. The values of one key share a row, if they fit.
  static size_t columns_for(Int2 tile, size_t count, size_t together) {
    const auto square = static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(count) * tile.y / tile.x)));
    return std::min(count, together <= 2 * square ? divide_up(square, together) * together : square);
  }

  Int2 size() const { return cell_ * Int2(columns_, divide_up(count_, columns_)) + gutter; }

  void paste(size_t index, const media::Image& tile, const Variant& label, media::Image& sheet) const {
    const Int2 corner = cell_ * Int2(index % columns_, index / columns_) + gutter;
    for (int y = 0; y < tile.size.y; ++y)
      for (int x = 0; x < tile.size.x; ++x) sheet.add(corner + Int2(x, y), {tile[{x, y}], 1});
    for (size_t line = 0; line < label.size(); ++line) {
      // What tells the tiles apart is at the end.
      std::string text = label[line];
      if (const size_t room = std::max(4, (tile_.x - 1) / 6); text.size() > room)
        text.replace(0, text.size() - room + 2, "..");
      render::draw_label(sheet, text, corner + Int2(tile_.x / 2, tile_.y + line_height * line + line_height / 2 + 1),
                         {tile_.x, 14});
    }
  }

 private:
  Int2 tile_;
  Int2 cell_;
  size_t count_;
  size_t columns_;
};

// Each take has its own grade, so it is developed by itself.
media::Image graded(Shoot& shoot, int64_t frame, const Shipment::Report& report) {
  const Picture picture = shoot.order().picture;
  std::vector<media::Image> images = picture.blank_images(picture.clear);
  const media::Grade grade = shoot.paint(frame, images, report);
  return media::undevelop(
      media::still_of(media::develop(picture.layers(images), grade, {picture.size, media::Depth::byte, false})));
}

}  // namespace

void takes(TakesOptions options, std::FILE* messages) {
  RenderOptions& render = options.render;
  OutputOptions& output = render.output;
  const std::vector<Variant> variants = variants_of(options);
  const size_t together = options.varied.empty() ? 1 : values_in(options.varied.back()).size();
  const bool bare = output.paths.empty();
  if (bare) output.paths = {Path(render.take.scene).stem().string() + "-takes.png"};
  output.frames = output.frames.value_or("0");
  render.quality = render.quality.value_or("draft");
  render.take.pinned = false;
  const auto shoot_of = [&](const Variant& variant) {
    RenderOptions own = render;
    own.take.sets.insert(own.take.sets.end(), variant.begin(), variant.end());
    return std::make_unique<Shoot>(own, nullptr);
  };
  if (!output.scale && !output.crop) {
    const Int2 whole = shoot_of(variants[0])->order().picture.size;
    const auto across = static_cast<double>(Sheet::columns_for(whole, variants.size(), together) * whole.x);
    output.scale = fmt::format("{:.3g}", std::min(1.0, usual_width / across));
  }

  std::vector<std::unique_ptr<Shoot>> shoots;
  Order order;
  Int2 tile(0);
  std::string tiles;
  for (const Variant& variant : variants) {
    const Order own = shoots.emplace_back(shoot_of(variant))->order();
    if (shoots.size() == 1) order = {{}, {}, own.frames, own.fps, false};
    tiles += fmt::format("{} {} {}\n", join(variant), own.recipe.fingerprint(), own.picture.text());
    tile = glm::max(tile, own.picture.size);
  }
  order.recipe.put("the tiles' checksum", hash_text(hash_bytes(tiles)));
  const Sheet sheet(tile, variants.size(), variants[0].size(), together);
  order.picture = {sheet.size(), {{"sheet", {{0, 0}, sheet.size()}, {0, 0}, 0, {}, {}, false}}, false};
  const auto paint = [&](int64_t frame, std::span<media::Image> images, const Shipment::Report& report) {
    for (size_t index = 0; index < shoots.size(); ++index) {
      const auto share = [&](double done) {
        report((static_cast<double>(index) + done) / static_cast<double>(shoots.size()));
      };
      sheet.paste(index, graded(*shoots[index], frame, share), variants[index], images[0]);
      if (frame == order.frames.back()) shoots[index].reset();
    }
    return media::Grade{0, media::Tone::none};
  };
  Shipment(output, order, messages).run(paint, "Rendered");
  if (bare && messages != nullptr) fmt::print(messages, "Wrote {}\n", output.paths[0]);
}

}  // namespace throng::job
