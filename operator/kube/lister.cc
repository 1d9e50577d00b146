#include "kube/lister.h"

#include <fmt/format.h>

namespace batchjob::kube {
namespace {

constexpr int kPageSize = 250;

/// Returns the page without its items, each of which is passed on as soon as it is parsed.
Json parse_page(const std::string& body, const OnObject& on_object) {
  const auto keep = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    // Half of a small object, and of use to nobody here.
    if (depth == 4 && event == Json::parse_event_t::key) return as_text(parsed) != "managedFields";
    if (depth != 2 || event != Json::parse_event_t::object_end) return true;
    if (parsed.contains("metadata")) on_object(parsed);
    return false;
  };
  return Json::parse(body, keep, /*allow_exceptions=*/false);
}

void list_from(Client& client, const std::string& first_page, const std::string& token, OnObject on_object,
               OnListed on_listed) {
  Request request = get(token.empty() ? first_page : first_page + "&continue=" + escape(token));
  request.deadline = 70s;  // the server gives up after 60
  auto on_page = [&client, first_page, on_object = std::move(on_object),
                  on_listed = std::move(on_listed)](const Response& response) {
    const Json page = response.ok() ? parse_page(response.body, on_object) : Json();
    if (const std::string& next = text(page, "metadata", "continue"); !next.empty()) {
      list_from(client, first_page, next, on_object, on_listed);
    } else if (response.ok() && version_of(page) == 0) {
      on_listed({.body = "the reply is not a list"}, 0);
    } else {
      on_listed(response, version_of(page));
    }
  };
  client.send(Lane::Prompt, std::move(request), std::move(on_page));
}

}  // namespace

void list(Client& client, const std::string& path, const std::string& query, OnObject on_object, OnListed on_listed) {
  list_from(client, fmt::format("{}?limit={}{}", path, kPageSize, query), "", std::move(on_object),
            std::move(on_listed));
}

}  // namespace batchjob::kube
