#pragma once

#include <string>

#include "config/table.h"

namespace throng::config {

// Markdown: a section for this table, and one for each table beneath it.
std::string manual(const std::string& title, const Table& table);

}  // namespace throng::config
