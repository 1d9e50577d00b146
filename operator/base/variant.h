#pragma once

#include <variant>

namespace batchjob {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// Calls the case that takes what the variant holds. It does not compile unless every alternative has one.
template <typename Variant, typename... Cases>
auto match(Variant&& variant, Cases... cases) {
  return std::visit(Overloaded{cases...}, std::forward<Variant>(variant));
}

/// Whether the variant holds any of these alternatives.
template <typename... Alternatives, typename Variant>
constexpr bool is(const Variant& variant) {
  return (std::holds_alternative<Alternatives>(variant) || ...);
}

}  // namespace batchjob
