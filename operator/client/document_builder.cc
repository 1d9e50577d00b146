#include "client/document_builder.h"

#include <utility>

#include "client/manifests.h"

namespace batchjob::client {
namespace {

constexpr size_t kMebibyte = size_t{1} << 20U;
/// More than the API server would store.
constexpr size_t kMaxDocumentSize = 2 * kMebibyte;
/// Enough for the largest export. With the limits on anchors and on reading ahead, it keeps memory under 512 MiB.
constexpr size_t kMaxFileSize = 160 * kMebibyte;
constexpr size_t kMaxGrowth = 20;
constexpr size_t kSizeOfCollection = 32;

}  // namespace

void refuse_nesting() { throw InputError(fmt::format("this is nested more than {} levels deep", kMaxNesting)); }

DocumentBuilder::DocumentBuilder(size_t file_bytes, OnDocument on_document)
    : on_document_(std::move(on_document)), size_limit_((file_bytes * kMaxGrowth) + kMebibyte) {}

void DocumentBuilder::count(size_t size) {
  size_ += size;
  if (size_ > size_limit_) {
    throw InputError(fmt::format("aliases make the file more than {} times its size", kMaxGrowth));
  }
  if (size_ > kMaxFileSize) throw InputError("the file holds too many values to read at once; split it");
  if (size_ - size_before_document_ > kMaxDocumentSize) {
    throw InputError(fmt::format("one request may take {} MiB, and this takes more", kMaxDocumentSize / kMebibyte));
  }
}

DocumentBuilder::Role DocumentBuilder::role_of(const Json& empty) const {
  if (open_.empty() || open_.back().role == Role::Documents) return empty.is_array() ? Role::Documents : Role::Document;
  const Open& parent = open_.back();
  const bool described =
      parent.role == Role::Document && parent.next == Next::Value && empty.is_array() &&
      std::ranges::any_of(kKinds, [&](const Kind* kind) { return kind->list_field() == parent.key; });
  return described ? Role::Described : Role::Part;
}

void DocumentBuilder::begin(Json empty, size_t line, Lists lists) {
  if (open_.size() > kMaxNesting) refuse_nesting();
  count(kSizeOfCollection);
  const Role role = lists == Lists::Split ? role_of(empty) : Role::Part;
  open_.push_back({std::move(empty), role, line});
}

Json DocumentBuilder::end() {
  Open ended = std::move(open_.back());
  open_.pop_back();
  for (const Json& base : ended.inherited) {
    if (!base.is_object()) throw InputError("<< takes a map, or a list of them");
    ended.value.insert(base.begin(), base.end());
  }
  ended_line_ = ended.line;
  return std::move(ended.value);
}

bool DocumentBuilder::wants_key() const {
  return !open_.empty() && open_.back().value.is_object() && open_.back().next == Next::Key;
}

void DocumentBuilder::key(std::string name) {
  count(size_of(name));
  open_.back().key = std::move(name);
  open_.back().next = Next::Value;
}

void DocumentBuilder::inherit() { open_.back().next = Next::Inherited; }

void DocumentBuilder::put(Json value, size_t line) {
  line = ended_line_.value_or(line);
  ended_line_.reset();
  const Role role = open_.empty() ? Role::Documents : open_.back().role;
  if (role == Role::Documents || role == Role::Described) {
    size_before_document_ = size_;
    if (role == Role::Described) value = Json::object({{open_[open_.size() - 2].key, Json::array({std::move(value)})}});
    if (!value.is_null()) on_document_(std::move(value), line);
    return;
  }
  Open& parent = open_.back();
  if (parent.value.is_array()) {
    parent.value.push_back(std::move(value));
  } else if (parent.next == Next::Value) {
    parent.value[parent.key] = std::move(value);
  } else if (value.is_array()) {
    parent.inherited.insert(parent.inherited.end(), value.begin(), value.end());
  } else {
    parent.inherited.push_back(std::move(value));
  }
  parent.next = Next::Key;
}

}  // namespace batchjob::client
