#include "media/delivery.h"

namespace throng::media {

void Limits::describe(config::Table& table) {
  table.add("player", player, "Whose limits these are, for messages");
  table.add("width", width, "Greatest width").range(1, 1e6).unit("pixels");
  table.add("height", height, "Greatest height").range(1, 1e6).unit("pixels");
  table.add("pixels", pixels, "Most pixels in a frame").range(1, 1e12);
  table.add("macroblocks", macroblocks, "Most blocks of 16x16 in a frame").range(1, 1e12);
  table.add("fps", fps, "Highest frame rate").range(0.01, 1000);
  table.add("pixel_rate", pixel_rate, "Most pixels in a second").range(1, 1e15);
  table.add("macroblock_rate", macroblock_rate, "Most blocks of 16x16 in a second").range(1, 1e15);
}

std::optional<Limits::Breach> Limits::breach(Int2 size, Rate rate) const {
  struct Rule {
    std::optional<double> limit;
    double needed;
    const char* unit;
    bool of_rate;
  };
  const auto area = static_cast<double>(Rect{{0, 0}, size}.area());
  const auto blocks = static_cast<double>(Rect{{0, 0}, (size + 15) / 16}.area());
  const std::array<Rule, 7> rules{{{width, static_cast<double>(size.x), "pixels across", false},
                                   {height, static_cast<double>(size.y), "pixels down", false},
                                   {pixels, area, "pixels a frame", false},
                                   {macroblocks, blocks, "macroblocks a frame", false},
                                   {fps, rate.value(), "frames a second", true},
                                   {pixel_rate, area * rate.value(), "pixels a second", true},
                                   {macroblock_rate, blocks * rate.value(), "macroblocks a second", true}}};
  for (const Rule& rule : rules)
    if (rule.limit && rule.needed > *rule.limit)
      return Breach{
          fmt::format("{} stops at {:.12g} {}, and {}x{} at {} frames a second needs {:.12g}", player, *rule.limit,
                      rule.unit, size.x, size.y, rate.text(), std::ceil(rule.needed * 100) / 100),
          rule.of_rate};
  return std::nullopt;
}

void Delivery::describe(config::Table& table) {
  table.version();
  table.extends();
  table.note_place(place);
  table.add("extensions", extensions, "Those of the files that it writes, such as [mp4, mov]").required();
  table.group("limits", limits, "What its player takes; a job beyond them is refused before it renders");
}

const std::vector<std::string>& SequenceDelivery::compressions() {
  static const std::vector<std::string> names{"zip", "zips", "piz", "rle", "pxr24", "dwaa", "dwab", "none"};
  return names;
}

void SequenceDelivery::describe(config::Table& table) {
  Delivery::describe(table);
  table.choice("format", format, {"png", "tiff", "jpeg", "dpx", "exr"}, "The kind of image file").required();
  table.add("bits", bits, "For each channel: 8 or 16 in PNG and TIFF, 8 in JPEG, 10 or 16 in DPX, and 16 or 32 in EXR")
      .required();
  table.add("quality", quality, "Of JPEG").range(1, 100);
  table.choice("compression", compression, compressions(), "Of EXR; dwaa, dwab and in floats pxr24 are lossy");
  table.group("ocio", ocio, "For EXR: a linear color space to convert to");
  table.check("ocio", [this] {
    if (!ocio) return "";
    if (format != Format::exr) return "is for EXR; other formats take theirs from the scene's grade.ocio";
    const std::optional<Primaries> found = primaries_after(Conversion(*ocio));
    primaries = found.value_or(rec709);
    return found ? "" : "must be linear, with the primaries of ACEScg, ACES2065-1, Rec. 709, Rec. 2020 or P3-D65";
  });
  table.check("bits", [this] {
    const int least = std::array{8, 8, 8, 10, 16}[static_cast<size_t>(format)];
    const int most = std::array{16, 16, 8, 16, 32}[static_cast<size_t>(format)];
    if (bits == least || bits == most) return std::string();
    return least == most ? fmt::format("must be {} in this format", least)
                         : fmt::format("must be {} or {} in this format", least, most);
  });
}

PixelFormat SequenceDelivery::pixel_format(Int2 size, bool clear) const {
  if (format == Format::exr) return {size, bits > 16 ? Depth::single : Depth::half, clear, ocio ? &*ocio : nullptr};
  return {size, bits > 8 ? Depth::word : Depth::byte, clear && format != Format::jpeg};
}

void VideoDelivery::describe(config::Table& table) {
  Delivery::describe(table);
  table.add("encoder", encoder, "The name of an FFmpeg encoder").required();
  table.add("pixel_format", pixels, "The name of an FFmpeg pixel format that it takes").required();
  table.add("options", options, "A map of the encoder's own options");
  table.add("tag", tag, "Four letters that name the codec in MP4 and MOV").by_default("FFmpeg's");
  table.add("multiple", multiple, "Width and height are padded with black to a multiple of these")
      .range(1, 256)
      .unit("pixels");
  table.add("least", least, "And to at least these").range(1, 4096).unit("pixels");
  table.add("alpha", alpha, "Whether it carries alpha");
  table.add("threads", threads, "A fixed count, for an encoder whose bytes change with it; 0 follows --threads")
      .range(0, 64);
  table.check("tag", [this] { return tag.empty() || tag.size() == 4 ? "" : "must be four letters"; });
  table.check("options", [this] {
    const bool plain = std::ranges::all_of(options.children, [](const config::Node& option) {
      return option.kind == config::Node::Kind::scalar && !option.key.empty();
    });
    return plain && options.kind != config::Node::Kind::scalar ? "" : "must be a map of names and single values";
  });
}

const config::Kinds<Delivery>& delivery_kinds() {
  using Kind = config::Kind<Delivery>;
  static const config::Kinds<Delivery> kinds{
      {
          Kind::of<VideoDelivery>("video", "One file, in MP4, MOV or Matroska", {"encoder"}),
          Kind::of<SequenceDelivery>("sequence", "A file for each frame", {"format"}),
      },
      ""};
  return kinds;
}

}  // namespace throng::media
