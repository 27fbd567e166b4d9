#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/error.h"
#include "base/files.h"

namespace throng {

static_assert(std::endian::native == std::endian::little, "saved state and PLY files are little-endian");

template <typename T>
concept Plain = std::is_trivially_copyable_v<T>;

class ByteWriter {
 public:
  template <Plain T>
  void put_all(std::span<const T> values) {
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  }
  template <Plain T>
  void put(const T& value) {
    put_all(std::span(&value, 1));
  }
  // With its length.
  template <Plain T>
  void put_list(std::span<const T> values) {
    put(static_cast<uint32_t>(values.size()));
    put_all(values);
  }
  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Plain T>
  void get_all(std::span<T> values) {
    require(values.size_bytes());
    if (!values.empty()) std::memcpy(values.data(), &rest_.front(), values.size_bytes());
    rest_.remove_prefix(values.size_bytes());
  }
  template <Plain T>
  T get() {
    T value{};
    get_all(std::span(&value, 1));
    return value;
  }
  template <Plain T>
  std::vector<T> get_list() {
    const auto count = get<uint32_t>();
    require(count * sizeof(T));
    std::vector<T> values(count);
    get_all<T>(values);
    return values;
  }
  void require(size_t count) const {
    if (count > rest_.size()) throw InputError("the data ends early");
  }
  bool finished() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

// XXH3, whose values are fixed across versions and machines.
uint64_t hash_bytes(std::string_view bytes);
// The same of a file's bytes. Throws InputError.
uint64_t hash_file(const Path& path);
// Sixteen hexadecimal digits.
inline std::string hash_text(uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace throng
