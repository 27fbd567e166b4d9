#include "base/bytes.h"

#include <xxhash.h>

namespace throng {

uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

uint64_t hash_file(const Path& path) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), &XXH3_freeState);
  if (XXH3_64bits_reset(state.get()) != XXH_OK) throw std::bad_alloc();
  read_blocks(path, [&](std::string_view block) { XXH3_64bits_update(state.get(), block.data(), block.size()); });
  return XXH3_64bits_digest(state.get());
}

}  // namespace throng
