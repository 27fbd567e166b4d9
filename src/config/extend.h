#pragma once

#include "config/node.h"

namespace throng::config {

// A file that builds on another, as one tree. Its `extends` and `without` are used up.
// Maps are merged key by key, unless they are of different types; anything else replaces what was there.
Node extended(Node base, Node changes);

}  // namespace throng::config
