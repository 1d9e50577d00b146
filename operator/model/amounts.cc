#include "model/amounts.h"

#include <fmt/format.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>

#include "base/text.h"

namespace batchjob {
namespace {

std::optional<double> mebibytes_in(const std::string& unit) {
  const size_t power = std::string_view("kmgt").find(unit.front());
  const std::string rest = unit.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "i" || rest == "b" || rest == "ib")) {
    return std::nullopt;
  }
  return std::pow(1024.0, static_cast<double>(power) - 1);
}

}  // namespace

std::optional<std::string> plain_amount(std::string_view type, const Json& value) {
  const std::string amount = spelled(value);
  const size_t digits = std::min(amount.find_first_not_of("0123456789."), amount.size());
  const auto number = parse_number<double>(amount.substr(0, digits));
  if (!number) return std::nullopt;
  const std::string unit = trim(amount.substr(digits));
  if (unit.empty()) return amount.substr(0, digits);
  if (type == "VCPU" && unit == "m") return fmt::to_string(*number / 1000);
  const auto scale = type == "MEMORY" ? mebibytes_in(boost::to_lower_copy(unit)) : std::nullopt;
  return scale ? std::optional(fmt::format("{:.0f}", std::ceil(*number * *scale))) : std::nullopt;
}

std::string older_amount(const Json& holder, std::string_view type, std::string_view field) {
  const std::string amount = plain_amount(type, at(holder, field)).value_or("");
  return parse_number<double>(amount) > 0 ? amount : "";
}

std::string_view amount_form(std::string_view type) {
  if (type == "MEMORY") return "a number of MiB, or a quantity such as 2Gi";
  return type == "VCPU" ? "a number, or a quantity such as 250m" : "a number";
}

}  // namespace batchjob
