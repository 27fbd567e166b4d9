#pragma once

#include <bit>
#include <string>
#include <string_view>

namespace throng::test {

// As Windows saves it, with a byte-order mark. The text may hold ASCII and letters of two bytes.
inline std::string utf16(std::string_view text, std::endian order) {
  std::string bytes;
  const auto put = [&](unsigned unit) {
    for (const unsigned shift : {0U, 8U})
      bytes += static_cast<char>(unit >> (order == std::endian::little ? shift : 8 - shift));
  };
  put(0xfeff);
  for (size_t at = 0; at < text.size(); ++at) {
    const unsigned first = static_cast<unsigned char>(text[at]);
    put(first < 0x80 ? first : (first & 0x1fU) << 6U | (static_cast<unsigned char>(text[++at]) & 0x3fU));
  }
  return bytes;
}

}  // namespace throng::test
