#include "job/recipe.h"

#include "base/bytes.h"
#include "base/text.h"

namespace throng::job {

void Recipe::put(const std::string& key, const std::string& value) {
  if (!value.empty()) values[key] = value;
}

void Recipe::put(const std::string& key, const config::Setting& setting) {
  put(key, setting.file.empty() ? setting.text : "file " + hash_text(hash_file(setting.file)));
}

std::string Recipe::fingerprint() const {
  std::string all;
  for (const auto& [key, value] : values) all += fmt::format("{}:{}{}:{}", key.size(), key, value.size(), value);
  return hash_text(hash_bytes(all));
}

std::string Recipe::differences(const Recipe& there) const {
  constexpr size_t most_shown = 3;
  const auto value_in = [](const Recipe& recipe, const std::string& key) {
    const auto found = recipe.values.find(key);
    return found == recipe.values.end() ? "not given" : found->second;
  };
  auto all = values;
  all.insert(there.values.begin(), there.values.end());
  std::vector<std::string> found;
  for (const auto& entry : all)
    if (const std::string &key = entry.first, was = value_in(there, key); was != value_in(*this, key))
      found.push_back(fmt::format("{} is {} there, and {} here", key, was, value_in(*this, key)));
  if (found.size() > most_shown) {
    found[most_shown] = fmt::format("and {} more", found.size() - most_shown);
    found.resize(most_shown + 1);
  }
  return join(found, "; ");
}

}  // namespace throng::job
