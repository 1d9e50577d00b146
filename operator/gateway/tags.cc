// ListTagsForResource, TagResource and UntagResource.
#include <boost/locale/encoding_utf.hpp>

#include "gateway/operations.h"

namespace batchjob::gateway {
namespace {

constexpr size_t kMaxKeyLength = 128;
constexpr size_t kMaxValueLength = 256;

size_t characters_in(const std::string& text) { return boost::locale::conv::utf_to_utf<char32_t>(text).size(); }

std::pair<const client::Kind*, Json> tagged_object(const Call& call) {
  const std::string& arn = call.required("resourceArn");
  for (const client::Kind* kind : client::kKinds) {
    if (!arn.starts_with("arn:") || !arn.substr(0, arn.find('/')).ends_with(std::string(":") + kind->arn_type)) {
      continue;
    }
    if (kind != &client::kJobKind) return {kind, call.existing(*kind, arn)};
    const JobPointer job = call.job(name_in(arn));
    if (!job) throw InputError(arn + " does not exist, or is a child, which has no tags of its own.");
    return {kind, parse_json(job->text)};
  }
  throw InputError(
      "resourceArn must be that of a job, a job definition, a job queue, a compute environment, a scheduling policy or "
      "a consumable resource");
}

}  // namespace

Json tags_of(const Json& object) {
  const Json changed = parse_json(text(object, "metadata", "annotations", annotation::kTags));
  const Json& tags =
      changed.is_object() && std::ranges::all_of(changed, &Json::is_string) ? changed : at(object, "spec", "tags");
  return tags.is_object() ? tags : Json::object();
}

void check_tags(const Json& tags) {
  if (tags.size() > kMaxTags) throw InputError(fmt::format("A resource has {} tags at most", kMaxTags));
  for (const auto& [key, value] : tags.items()) {
    if (key.empty() || characters_in(key) > kMaxKeyLength || key.starts_with("aws:") || !value.is_string() ||
        characters_in(as_text(value)) > kMaxValueLength) {
      throw InputError(
          fmt::format("A tag's key has 1 to {} characters and does not start with aws:, and its value has up to {}",
                      kMaxKeyLength, kMaxValueLength));
    }
  }
}

Json list_tags(const Call& call) { return {{"tags", tags_of(tagged_object(call).second)}}; }

Json change_tags(const Call& call) {
  const Json& added = at(call.request, "tags");
  if (!added.is_object() && !call.request.contains("tagKeys")) throw InputError("tags or tagKeys is required");
  const auto [kind, object] = tagged_object(call);
  call.change(*kind, object, [&](const Json& present) {
    Json tags = tags_of(present);
    for (const std::string& key : call.names("tagKeys")) tags.erase(key);
    if (added.is_object()) tags.update(added);
    if (tags.size() > kMaxTags) check_tags(tags);
    return Json{{"metadata", {{"annotations", {{annotation::kTags, serialize(tags)}}}}}};
  });
  return Json::object();
}

}  // namespace batchjob::gateway
