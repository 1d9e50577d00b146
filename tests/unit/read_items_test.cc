#include "model/read_items.h"

#include "client/named_children.h"
#include "support/files.h"
#include "unit/job_objects.h"

namespace batchjob::test {
namespace {

using Table = std::vector<std::vector<std::string>>;

/// The variables, and then each child's values.
Table table_of(const Items& items) {
  Table table = {items.variables()};
  for (Index child = 0; child < items.size(); ++child) table.push_back(items.values_of(child));
  return table;
}

Table table_in(const std::string& content, const std::string& name = "sheet.csv") {
  return table_of(read_items(content, name));
}

std::string refusal_of_file(const std::string& content, const std::string& name = "sheet.csv") {
  return error_of([&] { read_items(content, name); });
}

TEST(ItemsFile, ReadsTheSameHoweverItWasSaved) {
  const Table clean = {{"ITEM_NAME", "ITEM_READ_PATH"}, {"007", "a b"}, {"é", "x"}};
  for (const char* content :
       {"name,read path\n007,a b\né,x", "name;read-path\r\n007;a b\r\né;x\r\n",
        "\xEF\xBB\xBFName\tREAD_PATH\r007\ta b\ré\tx\r", "\"name\",\"read path\"\n\"007\",\"a b\"\n\"é\",x\n",
        "\nname, read path\n\n007 , a b\n,\né,x\n\n", "Samples of May\nname,read path\n007,a b\né,x\n",
        "Samples,,\n,,\nname,read path,\n007,a b,\né,x,\n", "sep=;\nname;read path\n007;a b\né;x\n",
        "Samples\nname,read path\n007,a b\né,x\n", "Made on, 3 May\n\n,name,read path\n,007,a b\n,é,x\n",
        "Project:,Liver\n,\nname,read path\r\r\n007,a b\r\r\né,x\r\r\n", "# a, b\nname,read path\n007,a b\né,x\n"}) {
    EXPECT_EQ(table_in(content), clean) << content;
  }
  EXPECT_EQ(table_in(std::string("\xFF\xFE"
                                 "a\0\t\0b\0\n\0x\0\t\0y\0",
                                 16),
                     "sheet.txt"),
            (Table{{"ITEM_A", "ITEM_B"}, {"x", "y"}}));
}

TEST(ItemsFile, KeepsEachValueAsItIs) {
  EXPECT_THAT(table_in("name,note\nx,\" a,\"\"b\"\"\r\n$(c) \"\ny,\n"),
              ElementsAre(::testing::_, ElementsAre("x", " a,\"b\"\n$(c) "), ElementsAre("y", "")));
  EXPECT_THAT(table_in("name;rate\nx;0,10\ny;1,5\n").at(1), ElementsAre("x", "0,10"));
}

TEST(ItemsFile, HasAHeaderUnlessItIsPlainLines) {
  EXPECT_EQ(table_in("path\nb\n"), (Table{{"ITEM_PATH"}, {"b"}}));
  EXPECT_EQ(table_in("a\r\n\r\nb \"c\"\r\nd,e\r\n", "files.txt"), (Table{{"ITEM_NAME"}, {"a"}, {"b \"c\""}, {"d,e"}}));
  EXPECT_EQ(table_in("a,b\nc,d\n", "samples"), (Table{{"ITEM_A", "ITEM_B"}, {"c", "d"}}));
  EXPECT_THAT(refusal_of_file("a,b\nc,d\n", "files.txt"), HasSubstr("may be a table or plain lines"));
}

TEST(ItemsFile, IsRefusedWithTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"a,b\n\"x\ny\",2\n3,4,5\n6,7\n", "sheet.csv: line 4: it has 3 values, and the header on line 1 has 2"},
      {"a,b\nx,y\nz\n", "line 3: it has 1 values"},
      {"a,b\nx,\"y\nz,w\n", "line 2: a quote is not closed"},
      {"S1,x\nS2,y\n", "line 1: \"S1\" looks like a value"},
      {"s3://b/x\ns3://b/y\n", "add a header"},
      {"a,,c\nx,y,z\n", "line 2: column 2 has no name"},
      {"a b,a-b\nx,y\n", "would both be ITEM_A_B"},
      {"a,b;c\nx,y;z\n", "both commas and semicolons"},
      {"a,b\nx,y\na,b\n", "line 3: it repeats the header"},
      {"a,b,\nx,y,\na,b,\n", "line 3: it repeats the header"},
      {"city\nParis, France\nRome, Italy\n", "line 1: both this line and line 2 could be the header"},
      {"name,\nalpha,\nbeta,redo\ngamma,low\n", "line 1: both this line and line 3"},
      {"Samples,May\n\nname,path\nx,y\n", "line 1: both this line and line 3"},
      {"Samples,May\n\nid,path\nS1,y\n", "line 1: both this line and line 3"},
      {"My samples\nname\nalpha\n", "line 1: both this line and line 2"},
      {"sample id\n\nalpha\nbeta\n", "line 1: both this line and line 3"},
      {"liver-01,human\nlung-02,mouse\n", "\"liver-01\" looks like a value"},
      {"cd a; make\ncd b; make\n", "\"make\" looks like a value"},
      {"name,size\nx,1\nTotal,1\n", "line 3: it looks like a total"},
      {"name,size\n,kg\nx,1\n", "line 2: it has no name"},
      {"a,b\n", "no item below it"},
      {" \n\n", "it is empty"},
      {"a\ncaf\xE9\n", "not text in UTF-8"},
      {"PK\3\4", "save it as CSV"},
      {"a\n" + std::string(20'000, 'x'), "line 2: an item may take 16 KiB"},
      {std::string((1U << 20U) + 1, 'x'), "the limit is 1 MiB"}};
  for (const auto& [content, message] : cases) EXPECT_THAT(refusal_of_file(content), HasSubstr(message));
  std::string lines;
  for (int line = 0; line <= 100'000; ++line) lines += "x\n";
  EXPECT_THAT(refusal_of_file(lines, "lines"), HasSubstr("more than 100000 items"));
}

TEST(Matrix, HasEveryCombinationAndSurvivesItsPage) {
  const Items matrix = Items::combinations({{"rate", {"0.1", "0.01"}}, {"seed", {"1", "2", "3"}}});
  const auto copy = Items::from_compressed(matrix.compressed());
  EXPECT_EQ(table_of(*copy), (Table{{"ITEM_RATE", "ITEM_SEED"},
                                    {"0.1", "1"},
                                    {"0.1", "2"},
                                    {"0.1", "3"},
                                    {"0.01", "1"},
                                    {"0.01", "2"},
                                    {"0.01", "3"}}));
  EXPECT_EQ(copy->name_of(4), "rate=0.01/seed=2");
  EXPECT_EQ(copy->find("rate=0.01/seed=2").to_string(), "4");
  EXPECT_EQ(copy->find("seed=2").to_string(), "1,4");
  EXPECT_TRUE(copy->find("0.1").empty()) << "a bare number must not select many";
  EXPECT_EQ(Items::from_compressed("damaged"), nullptr);
  const std::vector<std::string> many(1000, "x");
  EXPECT_THAT(error_of([&] { Items::combinations({{"a", many}, {"b", many}, {"c", many}, {"d", many}}); }),
              HasSubstr("more than 100000"));
}

TEST(ChildNames, StandWhereIndexesDoUnlessBothCouldBeMeant) {
  const Items items = read_items("kind,name\nx,liver\ny,\"a,b\"\nx,1\ny,1001\n", "sheet.csv");
  const client::JobSummary job(batch_job("j", "arrayProperties: {items: {jobId: a}}", "size: 4"));
  const auto found = [&](const std::string& children) {
    return client::find_children(job, &items, children).to_string();
  };
  EXPECT_EQ(found("liver,2-3"), "0,2-3");
  EXPECT_EQ(found("a,b"), "1");
  EXPECT_EQ(found("kind=y"), "1,3");
  EXPECT_EQ(found("1001"), "3");
  EXPECT_EQ(found("index=1"), "1");
  EXPECT_EQ(found("name=1"), "2");
  EXPECT_THAT(error_of([&] { found("1"); }), HasSubstr("may be an index, or the name of child 2"));
  EXPECT_THAT(error_of([&] { found("1-2"); }), HasSubstr("may be an index"));
  EXPECT_THAT(error_of([&] { found("livre"); }), HasSubstr("did you mean liver?"));
  EXPECT_THAT(error_of([&] { found("4"); }), HasSubstr("its size is 4"));
}

}  // namespace
}  // namespace batchjob::test
