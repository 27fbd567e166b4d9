#pragma once

#include <optional>

#include "base/files.h"

namespace throng::job {

// Writes commented copies of a scene and its layout into a folder, and returns their paths, the scene's first.
// It replaces no file. Throws InputError.
std::vector<Path> copy_scene(const std::string& scene, const std::optional<std::string>& layout, const Path& folder);

}  // namespace throng::job
