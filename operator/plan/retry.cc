#include "plan/retry.h"

#include "model/limits.h"

namespace batchjob::plan {
namespace {

bool matches(std::string_view pattern, std::string_view text) {
  if (pattern.ends_with('*')) return text.starts_with(pattern.substr(0, pattern.size() - 1));
  return pattern.empty() || pattern == text;
}

bool applies(const RetryRule& rule, const AttemptResult& result) {
  const bool host_lost =
      result.kind == AttemptResult::Kind::Disrupted && matches(rule.on_status_reason, host_lost_reason(""));
  return matches(rule.on_exit_code, result.exit.code ? std::to_string(*result.exit.code) : "") &&
         matches(rule.on_reason, result.exit.cause ? to_text(*result.exit.cause) : "") &&
         (host_lost || matches(rule.on_status_reason, to_text(result.status_reason)));
}

/// The first that applies, or else one that only says to retry.
const RetryRule& rule_for(const RetryStrategy& strategy, const AttemptResult& result) {
  static const RetryRule kDefault{.retry = true};
  const auto rule = std::ranges::find_if(strategy.rules, [&](const RetryRule& each) { return applies(each, result); });
  return rule == strategy.rules.end() ? kDefault : *rule;
}

}  // namespace

std::string host_lost_reason(const std::string& node) {
  return "Host EC2 (instance " + (node.empty() ? "unknown" : node) + ") terminated.";
}

bool should_retry(const RetryStrategy& strategy, unsigned attempts_used, const AttemptResult& result) {
  if (result.kind == AttemptResult::Kind::Stopped || attempts_used >= strategy.attempts) return false;
  return rule_for(strategy, result).retry;
}

double memory_factor_after(const RetryStrategy& strategy, const AttemptResult& result) {
  return rule_for(strategy, result).memory_factor;
}

Duration delay_after(const RetryStrategy& strategy, unsigned attempts_used) {
  return std::min<Duration>(strategy.backoff * (1U << attempts_used) / 2, kMaxBackoffSeconds * 1s);
}

}  // namespace batchjob::plan
