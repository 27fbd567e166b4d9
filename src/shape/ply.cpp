#include "shape/ply.h"

#include <array>
#include <optional>

#include "base/bytes.h"
#include "base/lists.h"
#include "base/text.h"

namespace throng::shape {
namespace {

constexpr std::array<std::string_view, 8> field_names{"x", "y", "z", "qx", "qy", "qz", "qw", "scale"};
using Fields = std::array<float, field_names.size()>;

struct NumberType {
  std::string_view name;
  std::string_view sized_name;
  size_t size;
  double (*decode)(const char*);

  template <typename T>
  static constexpr NumberType of(std::string_view name, std::string_view sized_name) {
    return {name, sized_name, sizeof(T),
            [](const char* bytes) { return static_cast<double>(ByteReader({bytes, sizeof(T)}).get<T>()); }};
  }
};

constexpr std::array number_types{
    NumberType::of<int8_t>("char", "int8"),    NumberType::of<uint8_t>("uchar", "uint8"),
    NumberType::of<int16_t>("short", "int16"), NumberType::of<uint16_t>("ushort", "uint16"),
    NumberType::of<int32_t>("int", "int32"),   NumberType::of<uint32_t>("uint", "uint32"),
    NumberType::of<float>("float", "float32"), NumberType::of<double>("double", "float64")};

struct Property {
  std::string_view name;
  const NumberType* type;
  // The type of a list's length, or null for a single value.
  const NumberType* length_type;
};

struct Element {
  std::string_view name;
  int64_t count;
  std::vector<Property> properties;
};

class PlyReader {
 public:
  PlyReader(const Path& file, std::string_view bytes) : file_(file), rest_(bytes) {}

  std::vector<Placement> read() {
    read_header();
    for (const Element& element : elements_) {
      if (element.name == "vertex") return read_vertices(element);
      for (row_ = 0; row_ < element.count && !element.properties.empty(); ++row_)
        for (const Property& property : element.properties) value(property);
    }
    fail("it has no 'vertex' element");
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { throw InputError("{}: {}", file_.string(), cause); }

  static std::string_view next_word(std::string_view& text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
    text.remove_prefix(word.size());
    return word;
  }

  std::string_view next_line() {
    const size_t end = rest_.find('\n');
    if (end == std::string_view::npos) fail("it is not a PLY file, or its header has no 'end_header'");
    return std::exchange(rest_, rest_.substr(end + 1)).substr(0, end);
  }

  const NumberType* number_type(std::string_view name) const {
    for (const NumberType& type : number_types)
      if (name == type.name || name == type.sized_name) return &type;
    fail(fmt::format("its header has the unknown type '{}'", name));
  }

  void read_header() {
    if (trim(next_line()) != "ply") fail("it is not a PLY file");
    for (std::string_view line = next_line(); trim(line) != "end_header"; line = next_line()) {
      const std::string_view keyword = next_word(line);
      const std::string_view first = next_word(line);
      if (keyword == "format") format_ = first;
      if (keyword == "element") {
        elements_.push_back({first, parse_integer(line).value_or(-1), {}});
        if (elements_.back().count < 0) fail(fmt::format("the count of its '{}' element is not a whole number", first));
      }
      if (keyword == "property" && !elements_.empty()) {
        const NumberType* length_type = first == "list" ? number_type(next_word(line)) : nullptr;
        const NumberType* type = number_type(first == "list" ? next_word(line) : first);
        elements_.back().properties.push_back({next_word(line), type, length_type});
      }
    }
    if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian")
      fail(fmt::format("its header has the unknown format '{}'", format_));
  }

  double number(const NumberType& type) {
    const std::string_view text = format_ == "ascii" ? next_word(rest_) : rest_.substr(0, type.size);
    if (text.size() < (format_ == "ascii" ? 1 : type.size)) fail(fmt::format("it ends early, in row {}", row_ + 1));
    if (format_ == "ascii") return parse_number(text).value_or(std::nan(""));
    rest_.remove_prefix(type.size);
    return type.decode(format_ == "binary_big_endian" ? std::string(text.rbegin(), text.rend()).data() : text.data());
  }

  // A list is passed over.
  double value(const Property& property) {
    if (property.length_type == nullptr) return number(*property.type);
    const double length = number(*property.length_type);
    for (int64_t item = 0; static_cast<double>(item) < length; ++item) number(*property.type);
    return 0;
  }

  // For each property, the field that it fills, or the number of fields.
  std::vector<size_t> match_fields(const Element& element) const {
    const std::vector<size_t> targets = mapped(element.properties, [](const Property& property) {
      return position_in(field_names, lowercase(property.name));
    });
    const auto has = [&](size_t field) { return std::ranges::contains(targets, field); };
    const bool turned = has(3) || has(4) || has(5) || has(6);
    for (size_t field = 0; field < (turned ? 7 : 3); ++field)
      if (!has(field)) fail(fmt::format("its vertices have no '{}' property", field_names[field]));
    return targets;
  }

  std::vector<Placement> read_vertices(const Element& element) {
    const std::vector<size_t> targets = match_fields(element);
    std::vector<Placement> placements;
    for (row_ = 0; row_ < element.count; ++row_) {
      Fields fields{0, 0, 0, 0, 0, 0, 1, 1};
      for (size_t index = 0; index < targets.size(); ++index) {
        const double read = value(element.properties[index]);
        if (targets[index] == fields.size()) continue;
        if (!(std::abs(read) <= 1e6))
          fail(fmt::format("'{}' in row {} is not a number within a million", field_names[targets[index]], row_ + 1));
        fields[targets[index]] = static_cast<float>(read);
      }
      const Quat rotation(fields[6], fields[3], fields[4], fields[5]);
      if (glm::length(rotation) < 1e-6F) fail(fmt::format("the rotation in row {} is all zeros", row_ + 1));
      if (fields[7] < 0) fail(fmt::format("the scale in row {} is negative", row_ + 1));
      placements.push_back({{fields[0], fields[1], fields[2]}, glm::normalize(rotation), fields[7]});
    }
    return placements;
  }

  const Path& file_;
  std::string_view rest_;
  std::string_view format_;
  std::vector<Element> elements_;
  int64_t row_ = 0;
};

}  // namespace

std::string encode_placements(std::span<const PlyRow> rows) {
  std::string header = fmt::format("ply\nformat binary_little_endian 1.0\nelement vertex {}\n", rows.size());
  for (const std::string_view name : field_names) header += fmt::format("property float {}\n", name);
  header += "property float vx\nproperty float vy\nproperty float vz\nproperty uint id\nend_header\n";
  ByteWriter out;
  out.put_all<char>(header);
  for (const PlyRow& row : rows) {
    const Quat& turn = row.placement.rotation;
    out.put(row.placement.position);
    out.put(std::array{turn.x, turn.y, turn.z, turn.w, row.placement.scale});
    out.put(row.velocity);
    out.put(row.id);
  }
  return out.take();
}

std::vector<Placement> read_placements(const Path& file) {
  const std::string bytes = read_text(file, 4096);
  return PlyReader(file, bytes).read();
}

}  // namespace throng::shape
