#pragma once

#include "base/json.h"

namespace batchjob {

/// An amount of VCPU, MEMORY or GPU as AWS writes it: a plain number, of MiB for memory. It may have a unit, as in
/// 250m or 2Gi. Every unit of memory is a power of 1,024, however it is spelled. Nothing if it is no such amount.
std::optional<std::string> plain_amount(std::string_view type, const Json& value);

/// The same from `vcpus` or `memory`, AWS's older fields, in which 0 means unset; or "".
std::string older_amount(const Json& holder, std::string_view type, std::string_view field);

/// Says what an amount of that type looks like.
std::string_view amount_form(std::string_view type);

}  // namespace batchjob
