#include "base/text.h"
#include "cli/command.h"
#include "job/author/catalog.h"
#include "job/options.h"

namespace throng::cli {
namespace {

std::string text_of(const job::Listing& listing) {
  std::string text = listing.title + ":\n";
  for (const job::Listing::Entry& entry : listing.entries)
    text += fmt::format("  {:<24} {}\n", entry.name, entry.about);
  return text;
}

}  // namespace

Command list_command() {
  const auto topic = std::make_shared<std::optional<std::string>>();
  return {"list",
          "List the shipped files, and the kinds that a type may name",
          "throng list layouts",
          {{"WHAT", "", "scenes, seeds, layouts, deliveries or kinds; by default all", topic.get()}},
          [topic] {
            const std::vector<std::string>& topics = job::catalog_topics();
            std::vector<std::string> texts;
            for (size_t index = 0; index < topics.size(); ++index)
              if (!*topic || job::choice_option("WHAT", **topic, topics) == index)
                for (const job::Listing& listing : job::catalog(index)) texts.push_back(text_of(listing));
            fmt::print("{}", join(texts, "\n"));
            return 0;
          }};
}

}  // namespace throng::cli
