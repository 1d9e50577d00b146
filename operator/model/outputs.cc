#include "model/outputs.h"

#include "base/text.h"
#include "pack/pack.h"

namespace batchjob {

void read_outputs(std::string_view message, Outputs& outputs) {
  const auto is_in_key = [](char c) { return is_alphanumeric(c) || c == '-' || c == '_' || c == '.'; };
  while (!message.empty()) {
    std::string_view line = take_until(message, '\n');
    if (line.ends_with('\r')) line.remove_suffix(1);
    // No variable can hold a zero byte.
    if (line.find('=') == std::string_view::npos || line.find('\0') != std::string_view::npos) continue;
    const std::string key = trim(take_until(line, '='));
    if (!key.empty() && std::ranges::all_of(key, is_in_key)) outputs[key] = line;
  }
}

}  // namespace batchjob
