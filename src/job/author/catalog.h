#pragma once

#include <string>
#include <vector>

namespace throng::job {

// Things of one sort that a user may name.
struct Listing {
  struct Entry {
    std::string name;
    std::string about;
  };

  std::string title;
  std::vector<Entry> entries;
};

// scenes, seeds, layouts, deliveries and kinds.
const std::vector<std::string>& catalog_topics();
std::vector<Listing> catalog(size_t topic);

}  // namespace throng::job
