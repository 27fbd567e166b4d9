#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace throng {

template <typename T, typename List>
void append(std::vector<T>& all, List more) {
  std::ranges::move(more, std::back_inserter(all));
}

// For a list of keys that each have a time.
template <typename Key>
const char* fault_in_order(const std::vector<Key>& keys) {
  const bool rising =
      std::ranges::adjacent_find(keys, [](const Key& a, const Key& b) { return a.at >= b.at; }) == keys.end();
  return rising ? "" : "must be in order of time, with no two at once";
}

}  // namespace throng
