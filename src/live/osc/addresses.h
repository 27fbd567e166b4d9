#pragma once

#include "live/command.h"
#include "live/osc/packet.h"

namespace throng::live {

// What a message to an address under /throng asks for; nothing if it is a button's release. Throws InputError.
std::optional<Command> command_of(const Message& message);

}  // namespace throng::live
