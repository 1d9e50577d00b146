#pragma once

#include <functional>
#include <set>

#include "plan/actions.h"

namespace batchjob::plan {

/// The accounts of one namespace's consumable resources.
///
/// What is in use of a REPLENISHABLE one is counted again from the pods after a restart. Pods do not last, so a
/// NON_REPLENISHABLE one has a ledger in its status. A pod is charged there before it is created, and by its name, so
/// that a crash in between neither loses its quantity nor takes it twice.
class Consumables {
 public:
  explicit Consumables(std::string ns) : ns_(std::move(ns)) {}

  void set(const std::string& name, std::variant<ConsumableSpec, Unusable::Why> spec);

  // ---- What is free. `times` is 1, or -1 to take it back.

  /// From a grant until its pod has ended.
  void hold(const Quantities& quantities, int times);
  /// From a grant until its pod is launched.
  void promise(const Quantities& quantities, int times);

  /// Below 0 if the total has been lowered past what is in use.
  [[nodiscard]] int64_t available(const std::string& name) const;
  [[nodiscard]] int64_t total(const std::string& name) const;

  /// Why waiting for other pods cannot bring a child of the job these quantities.
  [[nodiscard]] std::optional<Unusable> obstacle(const Quantities& quantities, const JobSpec& job) const;

  /// The resources that have changed, or have had a charge refunded, since the last call.
  std::set<std::string> take_changed() { return std::exchange(changed_, {}); }

  // ---- The ledgers. Each call passes over a resource that has none.

  /// Unless the pod has been charged already.
  void charge(const JobId& job, PodId pod, const Quantities& quantities);

  enum class Fate : uint8_t { Started, NeverStarted, Open };
  /// Keeps or refunds the pod's charges, if it has any.
  void settle(const JobId& job, PodId pod, const Quantities& quantities, Fate fate);

  /// The resource's status has changed. Its ledger counts unless ours is newer.
  void note_status(const std::string& name, std::optional<Ledger> ledger);
  /// The names of those whose charges are not settled.
  [[nodiscard]] std::vector<std::string> charged_pods() const;
  /// Settles the charges in the ledgers that were taken from a status, by what became of each pod.
  void settle_found(const std::function<Fate(const std::string& job_uid, PodId)>& fate_of);

  // ---- Statuses. Each resource has one write under way at most.

  enum class Charges : uint8_t {
    Stored,
    BeingStored,
    Lost,  ///< A resource has been deleted since.
  };
  /// Asks for the writes that the pod's create must wait for.
  Charges store_charges(const Launch& launch, Actions& actions);

  [[nodiscard]] bool has_outdated_usage() const { return !outdated_.empty(); }
  void show_usage(Actions& actions);
  void note_stored(const std::string& name);
  void note_not_stored(const std::string& name);

 private:
  struct Account {
    std::optional<ConsumableSpec> spec;
    Unusable::Why why_no_spec;
    int64_t held = 0;
    int64_t promised = 0;

    Ledger ledger;
    // The pods whose entries in the ledger have changed, by the write that stores that.
    std::set<std::string> in_next_write;
    std::set<std::string> in_sent_write;
    bool write_is_under_way = false;

    [[nodiscard]] bool has_ledger() const { return spec && spec->type == ConsumableSpec::Type::NonReplenishable; }
    [[nodiscard]] bool ledger_is_stored() const { return in_next_write.empty() && in_sent_write.empty(); }
    [[nodiscard]] int64_t in_use() const { return has_ledger() ? ledger.spent + promised : held; }
  };

  [[nodiscard]] const Account& account(const std::string& name) const;
  void settle_charge(const std::string& name, const std::string& pod, Fate fate);
  void store(const std::string& name, Actions& actions);

  std::string ns_;
  std::map<std::string, Account> accounts_;
  std::set<std::string> changed_;
  std::set<std::string> found_;
  std::set<std::string> outdated_;
};

}  // namespace batchjob::plan
