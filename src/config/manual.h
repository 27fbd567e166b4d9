#pragma once

#include <string>

#include "config/table.h"

namespace throng::config {

// Its help, with its range and default: one line for an editor or a comment.
std::string about(const Parameter& parameter);

// Markdown: a section for this table, and one for each table beneath it.
std::string manual(const std::string& title, const Table& table);

}  // namespace throng::config
