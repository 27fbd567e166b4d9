#pragma once

#include "live/command.h"

namespace throng::live {

// What the page has asked for, in JSON. Throws InputError.
Command parse_request(const std::string& body);

}  // namespace throng::live
