#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <ranges>
#include <vector>

namespace throng {

template <typename T, typename List>
void append(std::vector<T>& all, List more) {
  std::ranges::move(more, std::back_inserter(all));
}

// A vector of what a function, or a member, gives for each entry in turn.
template <typename List, typename Make>
auto mapped(List&& list, Make make) {
  return std::ranges::to<std::vector>(std::views::transform(std::forward<List>(list), std::move(make)));
}

// Of the first entry that has this value, or the list's size if none has.
template <typename List, typename Value, typename Part = std::identity>
size_t position_in(const List& list, const Value& value, Part part = {}) {
  return static_cast<size_t>(std::ranges::find(list, value, part) - std::ranges::begin(list));
}

// For a list of keys that each have a time.
template <typename Key>
const char* fault_in_order(const std::vector<Key>& keys) {
  const bool rising = std::ranges::adjacent_find(keys, std::greater_equal(), &Key::at) == keys.end();
  return rising ? "" : "must be in order of time, with no two at once";
}

}  // namespace throng
