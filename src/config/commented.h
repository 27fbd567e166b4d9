#pragma once

#include "config/table.h"

namespace throng::config {

// A tree as a YAML file to edit in `folder`: a key a line, each with its help, and with the comments that stood above
// it where it was written. `format` is the parameter that the tree is the value of, and must accept it.
std::string commented_yaml(const Node& tree, const Parameter& format, const Path& folder);

}  // namespace throng::config
