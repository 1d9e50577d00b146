#pragma once

#include "base/json.h"

// Files that people have beside AWS's requests, and take for them. Each function returns what to do, or "".
namespace batchjob::client {

/// For a format that is neither JSON nor YAML.
std::string advice_on_text(std::string_view content);
/// For a document that is known by its shape.
std::string advice_on_document(const Json& document);
/// For a value that another tool was meant to replace.
std::string advice_on_value(const Json& value);
/// For the first `${NAME}` or `{{ NAME }}` in the text.
std::string unfilled_variable(std::string_view text);

}  // namespace batchjob::client
