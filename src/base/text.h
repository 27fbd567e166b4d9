#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& words, std::string_view separator = ", ");
std::string replaced(std::string_view text, std::string_view token, std::string_view with);
// "1 frame" or "2 frames".
std::string counted(size_t count, std::string_view noun);

// As plain text within an XML element or attribute.
std::string xml_text(std::string_view text);
// As one word of a POSIX shell, which expands nothing in it.
std::string shell_word(std::string_view text);

// Decimal in every locale, so 0100 is a hundred; 1e5 and 20_000 are read too. Never infinite or NaN.
std::optional<double> parse_number(std::string_view text);
std::optional<int64_t> parse_integer(std::string_view text);

// The end of a message about a wrong name: "did you mean 'count'?", or the choices if none is near.
std::string suggest(std::string_view wrong, const std::vector<std::string>& names);

}  // namespace throng
