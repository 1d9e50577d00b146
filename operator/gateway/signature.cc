#include "gateway/signature.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>

#include <boost/algorithm/string.hpp>
#include <set>

#include "base/text.h"
#include "gateway/errors.h"

namespace batchjob::gateway {
namespace {

using Parts = std::vector<std::string>;

constexpr std::string_view kAlgorithm = "AWS4-HMAC-SHA256";
constexpr Duration kMaxSkew = 5min;

Parts split_at(std::string_view text, char separator) {
  Parts parts;
  boost::split(parts, text, [separator](char c) { return c == separator; });
  return parts;
}

[[noreturn]] void incomplete(const std::string& why) { throw AwsError(400, "IncompleteSignatureException", why); }
[[noreturn]] void invalid(const std::string& why) { throw AwsError(403, "InvalidSignatureException", why); }

std::string hmac(std::string_view key, std::string_view message) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> code{};
  unsigned size = 0;
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
           reinterpret_cast<const unsigned char*>(message.data()), message.size(), code.data(), &size) == nullptr) {
    throw std::runtime_error("HMAC failed");
  }
  return {code.begin(), code.begin() + size};
}

bool equal_in_constant_time(std::string_view a, std::string_view b) {
  return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string value_of(const std::map<std::string, std::string>& map, const std::string& name) {
  const auto found = map.find(name);
  return found == map.end() ? "" : found->second;
}

struct Authorization {
  explicit Authorization(const std::string& header) {
    if (header.empty()) throw AwsError(403, "MissingAuthenticationTokenException", "Missing Authentication Token");
    if (!header.starts_with(std::string(kAlgorithm) + ' ')) {
      incomplete(fmt::format("The Authorization header must use {}", kAlgorithm));
    }
    std::map<std::string, std::string> fields;
    for (const std::string& field : split_at(header.substr(kAlgorithm.size()), ',')) {
      const size_t equals = std::min(field.find('='), field.size());
      if (!fields.emplace(trim(field.substr(0, equals)), trim(field.substr(std::min(equals + 1, field.size()))))
               .second) {
        incomplete("The Authorization header repeats a field");
      }
    }
    scope = split_at(value_of(fields, "Credential"), '/');
    signed_headers = value_of(fields, "SignedHeaders");
    signature = value_of(fields, "Signature");
    if (scope.size() != 5 || signature.empty()) {
      incomplete(
          "The Authorization header needs Credential=KEY/DATE/REGION/batch/aws4_request, SignedHeaders and Signature");
    }
    key_id = scope.front();
    scope.erase(scope.begin());
  }

  std::string key_id;
  Parts scope;  ///< Date, region, service and terminator.
  std::string signed_headers;
  std::string signature;
};

/// From the form 20150830T123600Z.
std::optional<Time> signing_time(const std::string& stamp) {
  if (stamp.size() != 16) return std::nullopt;
  return parse_time(fmt::format("{}-{}-{}:{}:{}", stamp.substr(0, 4), stamp.substr(4, 2), stamp.substr(6, 5),
                                stamp.substr(11, 2), stamp.substr(13)));
}

std::string canonical_request(const service::HttpRequest& request, const std::string& signed_headers) {
  // Every service but S3 encodes the path a second time.
  Parts path = split_at(request.target.substr(0, request.target.find('?')), '/');
  for (std::string& segment : path) segment = escape(segment);
  std::multiset<std::pair<std::string, std::string>> sorted;
  for (const auto& [name, value] : query_of(request.target)) sorted.emplace(escape(name), escape(value));
  Parts query;
  for (const auto& [name, value] : sorted) query.push_back(name + '=' + value);

  const Parts names = split_at(signed_headers, ';');
  // Also keeps a list of one long header many times over from filling memory.
  if (std::ranges::adjacent_find(names, std::greater_equal()) != names.end()) {
    incomplete("SignedHeaders must be sorted");
  }
  for (const char* required : {"host", "x-amz-date"}) {
    if (std::ranges::find(names, required) == names.end()) {
      incomplete(fmt::format("SignedHeaders must include {}", required));
    }
  }
  std::string headers;
  for (const std::string& name : names) {
    std::string value = trim(value_of(request.headers, name));
    value.erase(std::ranges::unique(value, [](char a, char b) { return a == ' ' && b == ' '; }).begin(), value.end());
    headers += name + ':' + value + '\n';
  }
  // Always the body as it came: a header that claims another hash, or none, is not believed.
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", request.method, fmt::join(path, "/"), fmt::join(query, "&"), headers,
                     signed_headers, digest(request.body, 64));
}

}  // namespace

std::multimap<std::string, std::string> query_of(std::string_view target) {
  std::multimap<std::string, std::string> query;
  const size_t start = target.find('?');
  if (start == std::string_view::npos) return query;
  for (std::string& pair : split_at(target.substr(start + 1), '&')) {
    std::ranges::replace(pair, '+', ' ');
    const size_t equals = pair.find('=');
    if (!pair.empty()) {
      query.emplace(unescape(pair.substr(0, equals)),
                    equals == std::string::npos ? "" : unescape(pair.substr(equals + 1)));
    }
  }
  return query;
}

std::string verify_signature(const service::HttpRequest& request, std::string_view service, const FindKey& find_key,
                             Time now) {
  const Authorization claim(value_of(request.headers, "authorization"));
  const std::string stamp = value_of(request.headers, "x-amz-date");
  const std::optional<Time> signed_at = signing_time(stamp);
  if (!signed_at) incomplete("The request needs an X-Amz-Date header, such as 20150830T123600Z");
  const std::string& region = claim.scope[1];
  if (claim.scope[0] != stamp.substr(0, 8) || claim.scope[2] != service || claim.scope[3] != "aws4_request" ||
      region.empty() || region.size() > 64 ||
      !std::ranges::all_of(region, [](char c) { return is_alphanumeric(c) || c == '-'; })) {
    invalid(fmt::format("Credential should be scoped to the request's date, a region, and the service '{}'.", service));
  }
  if (std::chrono::abs(now - *signed_at) > kMaxSkew) {
    invalid(fmt::format("Signature expired: {} is more than 5 min. from the time now, {}", format_time(*signed_at),
                        format_time(now)));
  }
  const std::optional<Key> key = find_key(claim.key_id);
  if (!key || (!key->session_token.empty() &&
               !equal_in_constant_time(key->session_token, value_of(request.headers, "x-amz-security-token")))) {
    throw AwsError(403, "UnrecognizedClientException", "The security token included in the request is invalid.");
  }
  std::string signing_key = "AWS4" + key->secret;
  for (const std::string& part : claim.scope) signing_key = hmac(signing_key, part);
  const std::string code =
      hmac(signing_key, fmt::format("{}\n{}\n{}\n{}", kAlgorithm, stamp, fmt::join(claim.scope, "/"),
                                    digest(canonical_request(request, claim.signed_headers), 64)));
  if (!equal_in_constant_time(to_hex(code), claim.signature)) {
    invalid(
        "The request signature we calculated does not match the signature you provided. Check your AWS Secret Access "
        "Key and signing method.");
  }
  return region;
}

}  // namespace batchjob::gateway
