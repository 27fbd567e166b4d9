#pragma once

// The one place that knows Catch2 version 2 from version 3.
#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_all.hpp>
using Catch::Approx;
inline auto has_text(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }
#else
#include <catch2/catch.hpp>
inline auto has_text(const std::string& text) { return Catch::Matchers::Contains(text); }
#endif
