#include "plan/consumables.h"

#include "base/variant.h"
#include "model/limits.h"
#include "model/names.h"

#include <ranges>

namespace batchjob::plan {

const Consumables::Account& Consumables::account(const std::string& name) const {
  static const Account kAbsent;
  const auto found = accounts_.find(name);
  return found == accounts_.end() ? kAbsent : found->second;
}

void Consumables::set(const std::string& name, std::variant<ConsumableSpec, Unusable::Why> spec) {
  Account& account = accounts_[name];
  match(
      spec,  //
      [&](const ConsumableSpec& usable) { account.spec = usable; },
      [&](Unusable::Why& why) {
        // The next object with this name brings its own ledger.
        account.spec.reset();
        account.why_no_spec = std::move(why);
        account.ledger = {};
        account.in_next_write.clear();
        account.in_sent_write.clear();
      });
  changed_.insert(name);
  outdated_.insert(name);
}

// ---- What is free

void Consumables::hold(const Quantities& quantities, int times) {
  for (const auto& [name, quantity] : quantities) {
    accounts_[name].held += times * quantity;
    outdated_.insert(name);
  }
}

void Consumables::promise(const Quantities& quantities, int times) {
  for (const auto& [name, quantity] : quantities) accounts_[name].promised += times * quantity;
}

int64_t Consumables::total(const std::string& name) const {
  return account(name).spec.value_or(ConsumableSpec()).total;
}

int64_t Consumables::available(const std::string& name) const {
  const int64_t left = total(name) - account(name).in_use();
  const bool ledger_is_full = account(name).ledger.unstarted.size() >= kMaxUnstartedPods;
  return ledger_is_full ? std::min<int64_t>(left, 0) : left;
}

std::optional<Unusable> Consumables::obstacle(const Quantities& quantities, const JobSpec& job) const {
  for (const auto& [name, quantity] : quantities) {
    const Account& its = account(name);
    const int64_t most = std::max<int64_t>(total(name) - its.ledger.spent, 0);
    if (!its.spec) return Unusable{Unusable::Subject::Consumable, name, its.why_no_spec};
    if (its.has_ledger() && job.packing) return Unusable{Unusable::Subject::Consumable, name, Unusable::NotForPacks{}};
    if (quantity > most) return Unusable{Unusable::Subject::Consumable, name, Unusable::TooFew{quantity, most}};
  }
  return std::nullopt;
}

// ---- The ledgers

void Consumables::charge(const JobId& job, PodId pod, const Quantities& quantities) {
  for (const auto& [name, quantity] : quantities) {
    Account& account = accounts_[name];
    if (!account.has_ledger()) continue;
    const auto [entry, added] =
        account.ledger.unstarted.try_emplace(pod_name(job, pod), Ledger::Charge{job.uid, quantity});
    if (!added) continue;
    account.ledger.spent += quantity;
    account.in_next_write.insert(entry->first);
    outdated_.insert(name);
  }
}

void Consumables::settle(const JobId& job, PodId pod, const Quantities& quantities, Fate fate) {
  for (const auto& [name, quantity] : quantities) {
    if (account(name).has_ledger()) settle_charge(name, pod_name(job, pod), fate);
  }
}

void Consumables::settle_charge(const std::string& name, const std::string& pod, Fate fate) {
  if (fate == Fate::Open) return;
  Account& account = accounts_.at(name);
  const bool was_full = account.ledger.unstarted.size() == kMaxUnstartedPods;
  const auto entry = account.ledger.unstarted.extract(pod);
  if (entry.empty()) return;
  if (fate == Fate::NeverStarted) account.ledger.spent -= std::min(entry.mapped().quantity, account.ledger.spent);
  if (fate == Fate::NeverStarted || was_full) changed_.insert(name);
  account.in_next_write.insert(pod);
  outdated_.insert(name);
}

void Consumables::note_status(const std::string& name, std::optional<Ledger> ledger) {
  Account& account = accounts_[name];
  outdated_.insert(name);
  if (!ledger || !account.has_ledger() || !account.ledger_is_stored() || *ledger == account.ledger) return;
  account.ledger = std::move(*ledger);
  found_.insert(name);
  changed_.insert(name);
}

std::vector<std::string> Consumables::charged_pods() const {
  std::vector<std::string> pods;
  for (const auto& [name, its] : accounts_) {
    std::ranges::copy(std::views::keys(its.ledger.unstarted), std::back_inserter(pods));
  }
  return pods;
}

void Consumables::settle_found(const std::function<Fate(const std::string&, PodId)>& fate_of) {
  for (const std::string& name : std::exchange(found_, {})) {
    const Ledger found = account(name).ledger;
    for (const auto& [pod, charge] : found.unstarted) {
      const std::optional<PodName> parsed = parse_pod_name(pod);
      settle_charge(name, pod, parsed ? fate_of(charge.job_uid, parsed->id) : Fate::Started);
    }
  }
}

// ---- Statuses

Consumables::Charges Consumables::store_charges(const Launch& launch, Actions& actions) {
  Charges charges = Charges::Stored;
  for (const auto& [name, quantity] : launch.claim.consumables) {
    const Account& its = account(name);
    if (!its.spec) return Charges::Lost;
    if (!its.has_ledger()) continue;
    const std::string pod = pod_name(launch.job, launch.pod);
    if (!its.ledger.unstarted.contains(pod)) return Charges::Lost;
    if (!its.in_next_write.contains(pod) && !its.in_sent_write.contains(pod)) continue;
    store(name, actions);
    charges = Charges::BeingStored;
  }
  return charges;
}

void Consumables::store(const std::string& name, Actions& actions) {
  Account& account = accounts_.at(name);
  if (std::exchange(account.write_is_under_way, true)) return;
  // A write that failed may yet have landed, so its changes stay among those that were sent.
  account.in_sent_write.merge(std::exchange(account.in_next_write, {}));
  outdated_.erase(name);
  StoreConsumption write{ns_, name, account.has_ledger() ? account.ledger.spent : account.held};
  if (account.has_ledger()) write.ledger = account.ledger;
  if (!account.ledger_is_stored()) write.change = StoreConsumption::Change::OfLedger;
  actions.emplace_back(std::move(write));
}

void Consumables::show_usage(Actions& actions) {
  for (const std::string& name : std::set(outdated_)) store(name, actions);
}

void Consumables::note_stored(const std::string& name) {
  Account& account = accounts_[name];
  account.write_is_under_way = false;
  account.in_sent_write.clear();
}

void Consumables::note_not_stored(const std::string& name) {
  accounts_[name].write_is_under_way = false;
  outdated_.insert(name);
}

}  // namespace batchjob::plan
