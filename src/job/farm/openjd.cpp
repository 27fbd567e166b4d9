#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "job/farm/plan.h"

namespace throng::job {
namespace {

using Json = nlohmann::ordered_json;

// An argument is a format string, which has no escape for {{ or }}. But a parameter's value is never expanded again.
std::string literal(const std::string& word) {
  if (std::ranges::any_of(word, [](unsigned char letter) { return std::iscntrl(letter) != 0; }))
    throw InputError("Open Job Description cannot pass a tab or a line break, as in '{}'", word);
  if (!word.contains("{{") && !word.contains("}}")) return word;
  std::string text;
  for (const char letter : word) {
    if (letter == '{' || letter == '}')
      text += letter == '{' ? "{{Param.OpenBrace}}" : "{{Param.CloseBrace}}";
    else
      text += letter;
  }
  return text;
}

Json step(const std::string& name, const std::string& after, const Words& words, const Words& more = {}) {
  Json arguments = Json::array();
  for (const std::string& word : words) arguments.push_back(literal(word));
  for (const std::string& word : more) arguments.push_back(word);
  arguments.insert(arguments.end(), {"--directory", "{{Param.Directory}}"});
  Json made{{"name", name}};
  if (!after.empty()) made["dependencies"] = {{{"dependsOn", after}}};
  made["script"]["actions"]["onRun"] = {{"command", "{{Param.Throng}}"}, {"args", arguments}};
  return made;
}

Json parameter(const char* name, const char* type, const std::string& value, const char* description) {
  return {{"name", name}, {"type", type}, {"default", value}, {"description", description}};
}

}  // namespace

Script openjd_template(const FarmPlan& plan) {
  Json steps{
      step("Checkpoints", "", plan.simulate),
      step("Shards", "Checkpoints", plan.shard, {"--shard", fmt::format("{{{{Task.Param.Shard}}}}/{}", plan.shards)}),
      step("Finish", "Shards", plan.finish)};
  steps[1]["parameterSpace"]["taskParameterDefinitions"] = {
      {{"name", "Shard"}, {"type", "INT"}, {"range", fmt::format("1-{}", plan.shards)}}};
  // A PATH's default may not be absolute, so these are STRINGs.
  Json parameters{parameter("Throng", "STRING", plan.program, "The program, as the workers see it"),
                  parameter("Directory", "STRING", plan.directory, "The shared folder that relative paths start from")};
  try {
    if (steps.dump().contains("Brace}}"))
      parameters.insert(parameters.end(), {parameter("OpenBrace", "STRING", "{", "Leave as it is"),
                                           parameter("CloseBrace", "STRING", "}", "Leave as it is")});
    const Json job{{"specificationVersion", "jobtemplate-2023-09"},
                   {"name", "throng"},
                   {"parameterDefinitions", parameters},
                   {"jobEnvironments", {{{"name", "Progress"}, {"variables", {{"THRONG_PROGRESS", "openjd"}}}}}},
                   {"steps", steps}};
    return {"template.json", job.dump(2) + "\n"};
  } catch (const Json::type_error&) {
    throw InputError("Open Job Description takes only UTF-8, and one of the job's paths or options is not");
  }
}

}  // namespace throng::job
