#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <glm/matrix.hpp>

#include "base/error.h"
#include "base/parallel.h"
#include "media/images/module.h"
#include "media/video_reader.h"

namespace throng::media::images {
namespace {

using Format = SequenceDelivery::Format;

constexpr const char* software = "throng";

void limit_threads() {
  OIIO::attribute("threads", thread_count());
  OIIO::attribute("exr_threads", thread_count());
}

// Where a pixel's red, green and blue are among the file's channels.
glm::ivec3 color_channels(const OIIO::ImageSpec& spec) {
  return spec.nchannels < 3 ? glm::ivec3(0) : glm::ivec3(0, 1, 2);
}

Depth depth_of(const OIIO::ImageSpec& spec) {
  if (spec.format.is_floating_point()) return Depth::half;
  return spec.format.size() > 1 ? Depth::word : Depth::byte;
}

const OIIO::TypeDesc primaries_type(OIIO::TypeDesc::FLOAT, 8);

OIIO::TypeDesc type_of(Depth depth) {
  return std::array{OIIO::TypeDesc::UINT8, OIIO::TypeDesc::UINT16, OIIO::TypeDesc::HALF,
                    OIIO::TypeDesc::FLOAT}[static_cast<size_t>(depth)];
}

void describe_exr(OIIO::ImageSpec& spec, const Pixels& pixels, const SequenceDelivery& delivery) {
  const std::string& compression = SequenceDelivery::compressions()[static_cast<size_t>(delivery.compression)];
  spec.attribute("compression", compression.starts_with("zip") ? compression + ":1" : compression);
  spec.attribute("chromaticities", primaries_type, delivery.primaries.data());
  spec.set_format(type_of(delivery.bits > 16 ? Depth::single : Depth::half));
  spec.alpha_channel = pixels.format.alpha ? 3 : -1;
  spec.channelnames.resize(spec.nchannels - pixels.extra.size());
  spec.channelformats.assign(spec.channelnames.size(), spec.format);
  for (const Pixels::Channel& channel : pixels.extra) {
    spec.channelnames.push_back(channel.name);
    spec.channelformats.push_back(channel.precise ? type_of(Depth::single) : spec.format);
  }
}

OIIO::ImageSpec spec_of(const Pixels& pixels, const SequenceDelivery& delivery) {
  const PixelFormat& format = pixels.format;
  OIIO::ImageSpec spec(format.size.x, format.size.y, format.channels(), type_of(format.depth));
  // Left unset, the date would be the time of writing.
  spec.attribute("DateTime", "2000:01:01 00:00:00");
  spec.attribute("Software", software);
  if (!format.linear()) {
    spec.attribute("oiio:ColorSpace", "sRGB");
    spec.attribute("oiio:UnassociatedAlpha", 1);
  }
  switch (delivery.format) {
    case Format::png:
      // Dither leaves little for a search to find: Huffman codes alone are nearly as small, and five times as quick.
      spec.attribute("compression", "huffman");
      spec.attribute("png:filter", 0x80);
      break;
    case Format::jpeg:
      spec.attribute("compression", fmt::format("jpeg:{}", delivery.quality));
      spec.attribute("jpeg:subsampling", "4:4:4");
      break;
    case Format::dpx:
      spec.attribute("oiio:BitsPerSample", delivery.bits);
      spec.attribute("oiio:ColorSpace", "Rec709");
      spec.attribute("dpx:Colorimetric", "ITU-R 709-4");
      break;
    case Format::tiff:
      // For Exif, libtiff must read back what it has written. In memory it cannot, and the file comes out broken.
      spec.attribute("tiff:write_exif", 0);
      spec.attribute("compression", "zip:1");
      break;
    case Format::exr:
      describe_exr(spec, pixels, delivery);
      break;
  }
  return spec;
}

}  // namespace

std::string encode(const Path& path, const Pixels& pixels, const SequenceDelivery& delivery,
                   const std::optional<Timecode>& timecode) {
  limit_threads();
  OIIO::ImageSpec spec = spec_of(pixels, delivery);
  if (timecode && (delivery.format == Format::exr || delivery.format == Format::dpx))
    spec.attribute("smpte:TimeCode", OIIO::TypeTimeCode, std::array<uint32_t, 2>{timecode->packed(), 0}.data());

  // OpenImageIO can report success on a file that it has cut short, so it only ever writes to memory.
  // Room that is reserved but not used costs nothing, and spares a copy as the file grows.
  std::vector<unsigned char> bytes;
  bytes.reserve(pixels.bytes.size() + (1U << 20U));
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const std::array names{"png", "tiff", "jpeg", "dpx", "openexr"};
  const std::unique_ptr<OIIO::ImageOutput> out =
      OIIO::ImageOutput::create(names[static_cast<size_t>(delivery.format)], &memory);
  if (!out) throw WorkError("cannot write '{}': {}", path.string(), OIIO::geterror());
  if (!out->open(path.filename().string(), spec) ||
      !out->write_image(type_of(pixels.format.depth), pixels.bytes.data()) || !out->close())
    throw WorkError("cannot write '{}': {}", path.string(), out->geterror());
  return {bytes.begin(), bytes.end()};
}

namespace {

// OpenImageIO takes any layer's A for the picture's own.
bool has_own_alpha(const OIIO::ImageSpec& spec) {
  const auto layer_of = [&](int channel) { return Path(spec.channel_name(channel).str()).replace_extension(); };
  return spec.alpha_channel >= 0 && (spec.channel_name(spec.alpha_channel).find('.') == std::string::npos ||
                                     layer_of(spec.alpha_channel) == layer_of(0));
}

// OpenImageIO's own way is a table, a value at a time.
void widen(std::span<const uint16_t> halves, float* values) {
  for (size_t index = 0; index < halves.size(); ++index) {
    const uint32_t bits = halves[index];
    const uint32_t unbounded = (bits & 0x7c00U) == 0x7c00U ? 0x7f800000U : 0;
    values[index] = std::bit_cast<float>((bits & 0x7fffU) << 13U | (bits & 0x8000U) << 16U | unbounded) * 0x1p112F;
  }
}

// Calls take(first pixel, values) with some of the channels of each row of the picture.
template <typename Take>
void read_channels(OIIO::ImageInput& in, const Path& path, int first, int count, const Take& take) {
  const OIIO::ImageSpec& spec = in.spec();
  const Rect window{{spec.x - spec.full_x, spec.y - spec.full_y}, {spec.width, spec.height}};
  const bool halves = spec.format == OIIO::TypeDesc::HALF && spec.channelformats.empty();
  // NOLINTBEGIN(modernize-avoid-c-arrays): a vector would first fill itself with zeros.
  const auto narrow = std::make_unique_for_overwrite<uint16_t[]>(halves ? window.area() * count : 0);
  const auto stored = std::make_unique_for_overwrite<float[]>(halves ? 0 : window.area() * count);
  // NOLINTEND(modernize-avoid-c-arrays)
  if (!in.read_image(0, 0, first, first + count, halves ? OIIO::TypeDesc::HALF : OIIO::TypeDesc::FLOAT,
                     halves ? static_cast<void*>(narrow.get()) : stored.get()))
    throw InputError("cannot read '{}': {}", path.string(), trim(in.geterror()));
  // A compositor's EXR may store a window that is smaller or larger than its picture.
  const Rect shown = window.within({{0, 0}, {spec.full_width, spec.full_height}});
  parallel_chunks(shown.empty() ? 0 : shown.size.y, 16, [&](size_t begin, size_t end) {
    std::vector<float> row(static_cast<size_t>(shown.size.x) * count);
    for (Int2 pixel = shown.origin + Int2(0, begin); pixel.y < shown.origin.y + static_cast<int>(end); ++pixel.y) {
      const size_t start = window.index(pixel) * count;
      if (halves) widen({&narrow[start], row.size()}, row.data());
      take(pixel, std::span<const float>(halves ? row.data() : &stored[start], row.size()));
    }
  });
}

// To Rec. 709, if it says that it is in something else.
std::optional<Mat3> conversion_of(const OIIO::ImageSpec& spec) {
  Primaries stated = rec709;
  if (depth_of(spec) == Depth::half) spec.getattribute("chromaticities", primaries_type, stated.data());
  // A header may state corners that span no colors.
  const bool usable = stated[3].y > 0 && std::isfinite(glm::determinant(to_rec709(stated)));
  return usable && stated != rec709 ? std::optional(to_rec709(stated)) : std::nullopt;
}

Still read_from(const Path& path, OIIO::Filesystem::IOProxy* memory) {
  limit_threads();
  OIIO::ImageSpec as_stored;
  as_stored.attribute("oiio:UnassociatedAlpha", 1);
  if (memory != nullptr) as_stored.attribute("oiio:ioproxy", OIIO::TypeDesc::PTR, static_cast<const void*>(&memory));
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string(), &as_stored);
  if (!in) throw InputError("cannot read '{}': {}", path.string(), trim(OIIO::geterror()));
  const OIIO::ImageSpec& spec = in->spec();
  // OpenImageIO 2.4 garbles the ends of these files' rows.
  if (in->format_name() == std::string_view("dpx") && spec.nchannels == 4) return VideoReader(path).next().value();

  const int alpha = has_own_alpha(spec) ? spec.alpha_channel : -1;
  Still still{Image({spec.full_width, spec.full_height}, alpha >= 0), depth_of(spec)};
  const std::optional<Mat3> conversion = conversion_of(spec);
  const auto converted = [&](Rgb color) { return conversion ? *conversion * color : color; };
  const glm::ivec3 color = color_channels(spec);
  const int count = std::max(std::min(spec.nchannels, 3), alpha + 1);
  read_channels(*in, path, 0, count, [&](Int2 start, std::span<const float> row) {
    size_t index = still.bounds().index(start);
    if (count == 3 && alpha < 0 && !conversion) {
      std::ranges::copy(row, &still.pixels[index].r);
      return;
    }
    for (const float* values = row.data(); values != row.data() + row.size(); values += count, ++index) {
      still.pixels[index] = converted({values[color.r], values[color.g], values[color.b]});
      if (alpha >= 0) still.alpha[index] = values[alpha];
    }
  });
  for (const Pass& pass : {overlay_pass(), backdrop_pass()}) {
    // It lists a layer's channels as R, G, B and A.
    const int first = spec.channelindex(pass.channels[0]);
    if (first < 0 || spec.channelindex(pass.channels[3]) != first + 3) continue;
    const std::span<Vec4> paint = still.pass(pass);
    read_channels(*in, path, first, 4, [&](Int2 start, std::span<const float> row) {
      for (size_t at = 0; at < row.size(); at += 4)
        paint[still.bounds().index(start) + at / 4] = {converted({row[at], row[at + 1], row[at + 2]}), row[at + 3]};
    });
  }
  return still;
}

}  // namespace

Still read(const Path& path, std::optional<std::string_view> bytes) {
  if (!bytes) return read_from(path, nullptr);
  OIIO::Filesystem::IOMemReader memory(
      OIIO::cspan<unsigned char>(reinterpret_cast<const unsigned char*>(bytes->data()), std::ssize(*bytes)));
  return read_from(path, &memory);
}

bool is_anothers(const Path& path) {
  const std::unique_ptr<OIIO::ImageInput> in = OIIO::ImageInput::open(path.string());
  // A reason that is never fetched is printed when the program ends.
  OIIO::geterror();
  return in && in->spec().get_string_attribute("Software") != software;
}

}  // namespace throng::media::images
