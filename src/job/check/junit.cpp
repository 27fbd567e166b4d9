#include "job/check/junit.h"

#include <fmt/core.h>

#include "base/text.h"

namespace throng::job {

std::string junit_xml(const std::string& suite, const std::vector<TestResult>& results) {
  std::string cases;
  int failures = 0;
  double seconds = 0;
  for (const TestResult& result : results) {
    seconds += result.seconds;
    cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}">)", xml_text(result.group),
                         xml_text(result.name), result.seconds);
    if (!result.failure.empty()) {
      ++failures;
      cases +=
          fmt::format(R"(<failure type="{0}" message="{1}">{1}</failure>)", result.failure, xml_text(result.message));
    }
    cases += "</testcase>\n";
  }
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="0" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     xml_text(suite), results.size(), failures, seconds, cases);
}

}  // namespace throng::job
