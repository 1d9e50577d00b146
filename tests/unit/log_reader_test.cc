#include "gateway/log_reader.h"

#include "base/text.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

using gateway::LogQuery;
using gateway::LogReader;

/// The third is stamped before the second, as when it comes from another output.
constexpr std::array kLines = {
    "2024-01-01T00:00:01Z a",  "2024-01-01T00:00:02.5Z b",          "2024-01-01T00:00:02.400000000Z c",
    "2024-01-01T00:00:02.5Z ", "unable to retrieve container logs", "2024-01-01T01:00:03+01:00 d  e"};

LogReader read(const LogQuery& query) {
  LogReader reader(query);
  std::ignore = std::ranges::all_of(kLines, [&](const char* line) { return reader.add(line); });
  return reader;
}

TEST(LogReader, PagesGiveEachLineOnceInEitherDirection) {
  std::string forward;
  for (LogQuery query{.room = {.events = 1}};;) {
    const LogReader page = read(query);
    if (page.events.empty()) break;
    forward += page.events.back().message + ',';
    query.from = page.events.back().position.next();
  }
  EXPECT_EQ(forward, "a,b,c,d  e,");
  std::string backward;
  for (LogQuery query{.start = LogQuery::Start::Newest, .room = {.events = 1}};;) {
    const LogReader page = read(query);
    if (page.events.empty()) break;
    backward += page.events.front().message + ',';
    query.to = page.events.front().position;
  }
  EXPECT_EQ(backward, "d  e,c,b,a,");
}

TEST(LogReader, KeepsToThePagesBytesAndGivesMilliseconds) {
  const LogReader page = read({.room = {.bytes = 60}});
  ASSERT_EQ(page.events.size(), 2);
  EXPECT_TRUE(page.has_more());
  EXPECT_EQ(page.events.back().position.milliseconds(), 1'704'067'202'500);
}

TEST(FilterPattern, HasTermsPhrasesAlternativesAndExclusions) {
  for (const auto& [pattern, matches] : std::map<std::string, bool>{{"", true},
                                                                    {"disk ERROR", true},
                                                                    {"error", false},
                                                                    {R"("disk is")", true},
                                                                    {R"("is disk")", false},
                                                                    {"?WARN ?ERROR", true},
                                                                    {"?WARN ?INFO", false},
                                                                    {"ERROR -full", false}}) {
    EXPECT_EQ(gateway::read_filter_pattern(pattern)("ERROR: disk is full"), matches) << pattern;
  }
  for (const std::string& refused :
       std::vector<std::string>{"{ $.a = 1 }", "ERROR %time.*out%", std::string(1025, 'a')}) {
    EXPECT_THROW(gateway::read_filter_pattern(refused), InputError) << refused;
  }
}

}  // namespace
}  // namespace batchjob::test
