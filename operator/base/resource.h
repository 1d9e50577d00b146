#pragma once

#include <fmt/format.h>

#include "base/text.h"

namespace batchjob {

/// Whether an object or a namespace could have this name, which is then safe in a path and in a selector.
inline bool is_object_name(std::string_view name) {
  return !name.empty() && is_alphanumeric(name.front()) &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == std::string_view::npos;
}

/// A kind of Kubernetes object.
struct Resource {
  std::string_view api_version;
  std::string_view kind;
  std::string_view plural;

  /// An empty namespace means all of them; an empty name, the collection.
  [[nodiscard]] std::string path(std::string_view ns, std::string_view name = {}) const {
    return fmt::format("/{}/{}{}{}/{}{}{}", api_version == "v1" ? "api" : "apis", api_version,
                       ns.empty() ? "" : "/namespaces/", escape(ns), plural, name.empty() ? "" : "/", escape(name));
  }
};

}  // namespace batchjob
