#include "media/grade.h"

#include <glm/matrix.hpp>

#include "base/lists.h"
#include "media/primaries.h"

namespace throng::media {
namespace {

struct Knob {
  const char* name;
  float Grade::* value;
  Vec2 range;
  const char* unit;
  const char* help;

  template <typename Field>
  config::Parameter& add_to(config::Table& table, Field& field) const {
    return table.add(name, field, help).range(range.x, range.y).unit(unit);
  }
};

constexpr std::array<Knob, 5> knobs{{
    {"exposure", &Grade::exposure, {-30, 30}, "stops", "Brightens the picture"},
    {"temperature", &Grade::temperature, {2500, 15000}, "K", "White balance: higher is warmer, and 6500 is as lit"},
    {"tint", &Grade::tint, {-1, 1}, "", "From green to magenta"},
    {"saturation", &Grade::saturation, {0, 4}, "", "0 is gray"},
    {"fade", &Grade::fade, {0, 1}, "", "1 is black, but for the overlays"},
}};

// Eases from each key that has the value to the next.
std::optional<float> along_keys(const std::vector<GradePlan::Key>& keys, size_t knob, double time) {
  const GradePlan::Key* last = nullptr;
  for (const GradePlan::Key& key : keys) {
    if (!key.values[knob]) continue;
    if (key.at > time)
      return last == nullptr ? key.values[knob]
                             : glm::mix(*last->values[knob], *key.values[knob],
                                        smoothstep(0, 1, static_cast<float>((time - last->at) / (key.at - last->at))));
    last = &key;
  }
  return last != nullptr ? last->values[knob] : std::nullopt;
}

}  // namespace

std::optional<Mat3> Grade::balance() const {
  if (temperature == daylight && tint == 0 && saturation == 1) return std::nullopt;
  const Mat3 gray = glm::outerProduct(Vec3(1), Vec3(luminance({1, 0, 0}), luminance({0, 1, 0}), luminance({0, 0, 1})));
  return (Mat3(saturation) + gray * (1 - saturation)) * white_balance(temperature, tint);
}

Grade mix(const Grade& a, const Grade& b, float share) {
  Grade mixed = a;
  for (const Knob& knob : knobs) mixed.*knob.value += (b.*knob.value - a.*knob.value) * share;
  return mixed;
}

std::vector<std::pair<std::string, float>> numbers_of(const Grade& grade) {
  return mapped(knobs, [&](const Knob& knob) { return std::pair(std::string(knob.name), grade.*knob.value); });
}

void GradePlan::Key::describe(config::Table& table) {
  table.add("at", at, "When the grade has these values").range(0, 1e7).unit("s").required();
  for (size_t index = 0; index < knobs.size(); ++index) knobs[index].add_to(table, values[index]);
}

void GradePlan::describe(config::Table& table) {
  for (const Knob& knob : knobs) knob.add_to(table, this->*knob.value).cueable();
  table.choice("tone", tone, {"filmic", "none"}, "The curve; with none, light above 1 is clipped");
  table.group("ocio", ocio, "An OpenColorIO display or color space, in place of that curve and the sRGB encoding");
  table.group("keys", keys, "Eases any of those numbers from key to key, in place of the values above");
  table.add("fade_in", fade_in, "From black, at frame 0").range(0, 1e6).unit("s");
  table.add("fade_out", fade_out, "To black, at the last frame of the duration").range(0, 1e6).unit("s");
  table.check("keys", [this] { return fault_in_order(keys); });
}

Grade GradePlan::at(double time, double last) const {
  Grade grade = static_cast<const Grade&>(*this);
  for (size_t index = 0; index < knobs.size(); ++index)
    grade.*knobs[index].value = along_keys(keys, index, time).value_or(this->*knobs[index].value);
  const auto rise = [](double seconds, double over) {
    return over > 0 ? smoothstep(0, 1, static_cast<float>(seconds / over)) : 1;
  };
  grade.fade = glm::mix(1.0F, grade.fade, rise(time, fade_in) * rise(last - time, fade_out));
  return grade;
}

}  // namespace throng::media
