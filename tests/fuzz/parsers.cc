// libFuzzer's entry to the parsers that we wrote. `make fuzz` runs it.
#include <boost/crc.hpp>
#include <cstdlib>

#include "client/manifest_list.h"
#include "gateway/errors.h"
#include "gateway/signature.h"
#include "model/attempt_codec.h"
#include "model/compression.h"
#include "model/format1.h"
#include "model/read_items.h"
#include "pack/child_values.h"
#include "support/read_anything.h"

namespace {

/// A message is a sound answer. Any other exception is a finding.
void allowing_refusal(const std::function<void()>& action) try {
  action();
} catch (const batchjob::InputError&) {         // NOLINT(bugprone-empty-catch)
} catch (const batchjob::gateway::AwsError&) {  // NOLINT(bugprone-empty-catch)
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace batchjob;
  const std::string input(reinterpret_cast<const char*>(data), size);
  if (const auto set = IndexSet::parse(input); set && IndexSet::parse(set->to_string()) != set) std::abort();
  if (const auto time = parse_time(input)) format_time(*time);
  if (head(input, size / 2).size() > size / 2 || tail(input, size / 2).size() > size / 2) std::abort();
  format1::read_children(input, 3);
  ChildRecords::from_compressed({compress_to_text(input, Bytes::FewValues)}, 3);
  if (const auto attempts = decompress_attempts(compress_to_text(input, Bytes::Text))) compress_attempts(*attempts);
  if (const auto pack = parse_pack(input); pack && parse_pack(to_text(*pack)) != pack) std::abort();
  // No input would find the checksum by chance.
  const std::string body = "batchjob-report-1 " + input;
  boost::crc_32_type crc;
  crc.process_bytes(body.data(), body.size());
  const auto report = PackReport::parse(body + "checksum " + std::to_string(crc.checksum()) + '\n', kMaxPackSize);
  if (report && report->children() > kMaxPackSize) std::abort();
  test::read_anything(parse_json(input));
  parse_child_values(input, 2);
  for (const char* name : {"sheet.csv", "lines"}) {
    allowing_refusal([&] {
      const Items items = read_items(input, name);
      if (Items::from_compressed(items.compressed())->digest() != items.digest()) std::abort();
    });
  }
  allowing_refusal([&] {
    client::ManifestList manifests;
    client::Rejects rejects;
    client::read_requests(input, "stdin", manifests, rejects);
  });
  allowing_refusal([&] { gateway::parse_keys(input, "keys"); });
  allowing_refusal([&] {
    const service::HttpRequest request{"POST", input, {{"authorization", input}, {"x-amz-date", "19700101T000000Z"}}};
    gateway::verify_signature(request, "batch", [](const std::string&) { return gateway::Key{"secret"}; }, Time());
    std::abort();
  });
  return 0;
}
