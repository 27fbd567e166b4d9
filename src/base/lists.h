#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace throng {

template <typename T, typename List>
void append(std::vector<T>& all, List more) {
  std::move(more.begin(), more.end(), std::back_inserter(all));
}

}  // namespace throng
