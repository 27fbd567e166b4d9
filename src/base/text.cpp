#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace throng {
namespace {

template <typename Number>
std::optional<Number> parse_whole_text(std::string_view text) {
  // Some locales have a minus sign of their own, and so has typeset text.
  std::string digits = replaced(trim(text), "\u2212", "-");
  std::erase(digits, '_');
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
  Number value{};
  const char* end = digits.data() + digits.size();
  const std::from_chars_result result = std::from_chars(digits.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) return std::nullopt;
  return value;
}

// Letters added, dropped, changed, or swapped with the next.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t cut = text.find(separator); cut != std::string_view::npos; cut = text.find(separator)) {
    parts.push_back(text.substr(0, cut));
    text.remove_prefix(cut + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string join(const std::vector<std::string>& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) text.append(&word == words.data() ? "" : separator).append(word);
  return text;
}

std::string replaced(std::string_view text, std::string_view token, std::string_view with) {
  std::string result;
  result.reserve(text.size());
  for (size_t at = text.find(token); at != std::string_view::npos; at = text.find(token)) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + token.size());
  }
  result.append(text);
  return result;
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (std::string_view("&<>\"").contains(letter))
      escaped += fmt::format("&#{};", static_cast<int>(letter));
    else
      escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return escaped;
}

std::string shell_word(std::string_view text) {
  const bool plain = std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("-_./,:=").contains(static_cast<char>(letter));
  });
  return plain && !text.empty() ? std::string(text) : fmt::format("'{}'", replaced(text, "'", R"('\'')"));
}

std::optional<double> parse_number(std::string_view text) {
  const std::optional<double> value = parse_whole_text<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<int64_t> parse_integer(std::string_view text) {
  if (const std::optional<int64_t> plain = parse_whole_text<int64_t>(text)) return plain;
  const std::optional<double> value = parse_number(text);
  if (!value || std::abs(*value) > 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<int64_t>(*value);
}

std::string suggest(std::string_view wrong, const std::vector<std::string>& names) {
  if (names.empty()) return "there are none";
  // Letter case and the marks between words are the commonest slips, so they count for nothing.
  const auto bare = [](std::string_view name) {
    std::string letters = lowercase(name);
    std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return letters;
  };
  const std::string typed = bare(wrong.substr(0, 100));
  // So is leaving out a later word.
  const auto distance = [&](const std::string& name) {
    const bool first_word =
        !wrong.empty() && name.starts_with(wrong) && name.find_first_of("-_ ", wrong.size()) == wrong.size();
    return first_word ? 1 : edit_distance(typed, bare(name));
  };
  const std::string& nearest = *std::ranges::min_element(names, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, typed.size() / 3)) return fmt::format("did you mean '{}'?", nearest);
  return fmt::format("the choices are {}", join(names));
}

}  // namespace throng
