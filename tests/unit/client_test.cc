#include <list>
#include "kube/lease.h"
#include "kube/watcher.h"
#include "support/files.h"

namespace batchjob::test {
namespace {

/// Virtual time, and a server whose every answer the test gives by hand.
class Scripted : public ::testing::Test, public kube::Loop, public kube::Transport {
 public:
  [[nodiscard]] Time now() const override { return Time(uptime_); }
  [[nodiscard]] Duration uptime() const override { return uptime_; }
  uint64_t random() override { return 0; }
  void post(Task task) override { task(); }
  kube::Handle after(Duration delay, Task task) override {
    auto handle = std::make_shared<Task>(std::move(task));
    timers_.emplace(uptime_ + delay, handle);
    return handle;
  }
  kube::Handle send(kube::Request request, OnResponse on_response, OnLine on_line) override {
    calls.push_back({std::move(request), std::move(on_response), std::move(on_line)});
    return {};
  }

 protected:
  struct Call {
    kube::Request request;
    OnResponse on_response;
    OnLine on_line;
  };

  void pass(Duration time) {
    const Duration end = uptime_ + time;
    while (!timers_.empty() && timers_.begin()->first <= end) {
      const auto timer = timers_.extract(timers_.begin());
      uptime_ = timer.key();
      if (const auto task = timer.mapped().lock()) (*task)();
    }
    uptime_ = end;
  }
  /// Answers the oldest call, and returns what it asked.
  kube::Request answer(int status, const std::string& body = "{}", Duration retry_after = {}) {
    if (calls.empty()) throw std::logic_error("nothing was asked");
    const Call call = calls.front();
    calls.pop_front();
    call.on_response({status, yaml(body).dump(), retry_after});
    return call.request;
  }
  void event(const std::string& content) { calls.front().on_line(yaml(content).dump()); }

  std::list<Call> calls;
  kube::Client client{*this, *this, 4};

 private:
  Duration uptime_ = 1h;
  std::multimap<Duration, std::weak_ptr<Task>> timers_;
};

using Client = Scripted;

TEST_F(Client, WhatCanWaitIsPutOffWhileItIsBusyButNotPastItsLongestDelay) {
  const Duration since = uptime();
  for (int i = 0; i < 2; ++i) client.send(kube::Lane::Spare, kube::get("spare"), [](const auto&) {});
  EXPECT_EQ(calls.size(), 1) << "a quarter of the slots";
  EXPECT_LE(due_when_quiet(since, 10s, client.quiet_from()), uptime());
  pass(5s);
  for (int i = 0; i < 2; ++i) client.send(kube::Lane::Bulk, kube::get("bulk"), [](const auto&) {});
  EXPECT_GT(due_when_quiet(since, 10s, client.quiet_from()), uptime());
  EXPECT_LE(due_when_quiet(since, 5s, client.quiet_from()), uptime());
  while (!calls.empty()) answer(200);
  pass(1s);
  EXPECT_LE(due_when_quiet(since, 10s, client.quiet_from()), uptime());
}

TEST_F(Client, KeepsSlotsFreeOfBulkAndPausesOnA429) {
  std::vector<int> statuses;
  const auto note = [&](const kube::Response& response) { statuses.push_back(response.status); };
  for (int i = 0; i < 5; ++i) client.send(kube::Lane::Bulk, kube::get(std::to_string(i)), note);
  client.send(kube::Lane::Prompt, kube::get("prompt"), note);
  EXPECT_EQ(calls.size(), 4);
  answer(429, "{}", 3s);
  for (int i = 0; i < 3; ++i) answer(200);
  pass(2s);
  client.send(kube::Lane::Immediate, kube::get("lease"), note);
  EXPECT_EQ(answer(200).target, "lease");
  EXPECT_THAT(calls, IsEmpty());
  pass(1s);
  EXPECT_EQ(answer(200).target, "0");
  EXPECT_THAT(statuses, ::testing::Each(200));
}

class Namespaces : public Scripted {
 protected:
  void ask(const char* ns, kube::Lane lane, int count = 1) {
    for (int i = 0; i < count; ++i) client.send(lane, kube::get(kube::kPods.path(ns)), [](const auto&) {});
  }
  [[nodiscard]] size_t in_flight(const char* ns) const {
    return std::ranges::count(calls, kube::kPods.path(ns), [](const Call& call) { return call.request.target; });
  }
};

TEST_F(Namespaces, TakeTurnsWhateverTheirLanes) {
  ask("busy", kube::Lane::Prompt, 1000);
  EXPECT_FALSE(client.has_room("busy", kube::Lane::Bulk));
  EXPECT_TRUE(client.has_room("quiet", kube::Lane::Bulk));
  ask("quiet", kube::Lane::Bulk);
  answer(200);
  EXPECT_EQ(in_flight("quiet"), 1);
}

TEST_F(Namespaces, LoseNoSlotsToAnothersStalledRequests) {
  ask("hanging", kube::Lane::Prompt, 10);
  ask("sound", kube::Lane::Prompt, 10);
  EXPECT_EQ(in_flight("sound"), 0);
  pass(500ms);
  EXPECT_EQ(in_flight("sound"), 4);
  pass(1min);
  EXPECT_EQ(in_flight("hanging"), 4);
}

TEST_F(Namespaces, AreNotPausedByAnothersWebhook) {
  ask("a", kube::Lane::Prompt);
  answer(429, "{message: 'admission webhook \"w\" denied the request'}");
  ask("b", kube::Lane::Prompt);
  EXPECT_EQ(in_flight("b"), 1);
}

class Watch : public Scripted {
 protected:
  std::vector<std::string> seen;
  kube::Watcher watcher{client,
                        kube::kPods,
                        "ns",
                        {.labels = "a=b"},
                        {.changed = [this](const Json& object) { seen.push_back(kube::ref_of(object).uid); },
                         .gone = [this](const kube::ObjectRef& object) { seen.push_back("-" + object.uid); }}};
};

TEST_F(Watch, ListsInPagesAndResumesWhereItWas) {
  answer(200, "{metadata: {resourceVersion: '5', continue: 'x+y'}, items: [{metadata: {uid: a}}]}");
  EXPECT_FALSE(watcher.synced());
  EXPECT_EQ(answer(200, "{metadata: {resourceVersion: '5'}, items: [{metadata: {uid: b}}]}").target,
            "/api/v1/namespaces/ns/pods?limit=250&labelSelector=a%3Db&continue=x%2By");
  event("{type: DELETED, object: {metadata: {uid: a, resourceVersion: '6'}}}");
  event("{type: BOOKMARK, object: {metadata: {resourceVersion: '9'}}}");
  EXPECT_THAT(answer(0).target, HasSubstr("resourceVersion=5&"));
  EXPECT_THAT(calls, IsEmpty());
  pass(1s);
  EXPECT_THAT(calls.front().request.target, HasSubstr("resourceVersion=9&"));
  EXPECT_THAT(seen, ElementsAre("a", "b", "a", "-a"));
}

TEST_F(Watch, AfterA410ListsAgainAndNamesWhatVanished) {
  answer(200, "{metadata: {resourceVersion: '5'}, items: [{metadata: {uid: a, resourceVersion: '4'}}]}");
  watcher.expect({"ns", "later", "later"}, 30);
  event("{type: ERROR, object: {code: 410}}");
  calls.clear();
  pass(1s);
  EXPECT_FALSE(watcher.synced());
  answer(200, "{metadata: {resourceVersion: '20'}, items: []}");
  watcher.expect({"ns", "missed", "missed"}, 10);
  EXPECT_THAT(seen, ElementsAre("a", "-a", "-missed"));
}

TEST_F(Watch, ALaterListIsPassedOnAllAtOnceAndOnlyWhereItDiffers) {
  const std::string same = "{metadata: {uid: same, resourceVersion: '4'}}";
  answer(200, "{metadata: {resourceVersion: '5'}, items: [" + same + ", {metadata: {uid: old}}]}");
  answer(410);
  pass(1s);
  seen.clear();
  answer(200, "{metadata: {resourceVersion: '9', continue: x}, items: [" + same + ", {metadata: {uid: new}}]}");
  EXPECT_TRUE(watcher.listed());
  EXPECT_THAT(seen, IsEmpty());
  answer(200, "{metadata: {resourceVersion: '9'}, items: []}");
  EXPECT_THAT(seen, ElementsAre("new", "-old"));
}

class Election : public Scripted {
 protected:
  static std::string held_by(const std::string& holder) {
    return "{metadata: {resourceVersion: '1'}, spec: {leaseDurationSeconds: 15, holderIdentity: " + holder + "}}";
  }

  std::vector<std::string> news;
  kube::Lease lease{
      client, "ns", "name", "us", {[this] { news.emplace_back("acquired"); }, [this] { news.emplace_back("lost"); }}};
};

TEST_F(Election, AStandbyWaitsOutTheLeaseAndALeaderGivesUpBeforeItEnds) {
  for (int second = 0; second < 15; ++second, pass(1s)) EXPECT_EQ(answer(200, held_by("them")).method, "GET");
  answer(200, held_by("them"));
  EXPECT_THAT(answer(200, held_by("us")).body, HasSubstr(R"("resourceVersion":"1")"));
  pass(9s);
  EXPECT_TRUE(lease.held());
  pass(1s);
  EXPECT_FALSE(lease.held());
  EXPECT_THAT(news, ElementsAre("acquired", "lost"));
}

}  // namespace
}  // namespace batchjob::test
