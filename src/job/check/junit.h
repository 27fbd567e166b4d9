#pragma once

#include <string>
#include <vector>

namespace throng::job {

struct TestResult {
  std::string group;
  std::string name;
  double seconds = 0;
  // One word for the kind of failure. Empty for a pass.
  std::string failure;
  std::string message;
};

std::string junit_xml(const std::string& suite, const std::vector<TestResult>& results);

}  // namespace throng::job
