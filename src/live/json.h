#pragma once

#include "job/json.h"

namespace throng::live {

using Json = nlohmann::json;
using job::json_text;

}  // namespace throng::live
