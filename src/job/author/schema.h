#pragma once

#include "job/author/file_kinds.h"

namespace throng::job {

// A JSON Schema, draft 7. It requires no key, for a file that extends another may leave any out.
std::string json_schema(FileKind kind);

}  // namespace throng::job
