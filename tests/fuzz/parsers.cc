// libFuzzer's entry to the parsers that we wrote. `make fuzz` runs it.
#include <cstdlib>

#include "model/packed_children.h"
#include "support/read_anything.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace batchjob;
  const std::string input(reinterpret_cast<const char*>(data), size);
  if (const auto set = IndexSet::parse(input); set && IndexSet::parse(set->to_string()) != set) std::abort();
  if (const auto time = parse_time(input)) format_time(*time);
  if (head(input, size / 2).size() > size / 2 || tail(input, size / 2).size() > size / 2) std::abort();
  unpack_children(input, 3);
  test::read_anything(parse_json(input));
  return 0;
}
