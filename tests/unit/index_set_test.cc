#include "model/index_set.h"
#include <random>
#include <set>
#include "base/text.h"
#include "model/names.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

TEST(IndexSet, AgreesWithAPlainSet) {
  std::mt19937 random(::testing::UnitTest::GetInstance()->random_seed());
  IndexSet ranges;
  std::set<Index> plain;
  for (int step = 0; step < 5000; ++step) {
    const Index first = random() % 100;
    if (random() % 3 == 0) {
      const Index last = first + (random() % 3);
      ranges.insert(first, last);
      for (Index index = first; index <= last; ++index) plain.insert(index);
    } else if (random() % 10 == 0) {
      ranges.erase(IndexSet::parse(std::to_string(first) + '-' + std::to_string(first + 6)).value());
      plain.erase(plain.lower_bound(first), plain.upper_bound(first + 6));
    } else {
      ranges.erase(first);
      plain.erase(first);
    }
    ASSERT_EQ(ranges.size(), plain.size());
    ASSERT_EQ(ranges.contains(step % 100), plain.contains(step % 100));
    ASSERT_EQ(IndexSet::parse(ranges.to_string()), ranges);
  }
}

TEST(IndexSet, ReadsWhatPeopleTypeAndWritesWhatJobsDo) {
  EXPECT_EQ(IndexSet::parse("7, 2 - 4,0,1,3").value().to_string(), "0-4,7");
  EXPECT_EQ(IndexSet::parse("0-4,7,100").value().to_string(6), "0-4,7");
  for (const char* bad : {"a", "1-", "-1", "1,,2", "99999999999"}) EXPECT_EQ(IndexSet::parse(bad), std::nullopt) << bad;
}

TEST(Names, FitKubernetesLimitsAndKeepTheirForm) {
  const JobId job{"ns", "a.b" + std::string(60, 'c'), "uid"};
  EXPECT_LE(indexed_job_name(job, 999'999).size(), 57);
  EXPECT_LE(pod_name(job, PodId({99'999, 511})).size(), 63);
  EXPECT_EQ(pod_name({"ns", "a.b", "abc"}, PodId({3, 1})), "a-b-ba7816bf-3-1");
  EXPECT_EQ(legal_name("data"), "data");
  EXPECT_NE(legal_name("My_Data"), legal_name("my_data"));
}

TEST(Text, IsCutAtWholeCharactersAndCannotSteerATerminal) {
  EXPECT_EQ(head("a\u00e9", 2), "a");
  EXPECT_EQ(tail("\u00e9a", 2), "a");
  EXPECT_EQ(head("\x1b[2J\u009b\n", 99), " [2J \n");
  EXPECT_EQ(parse_time("1970-01-01T02:00:01.5+02:00"), Time(1s));
}

}  // namespace
}  // namespace batchjob::test
