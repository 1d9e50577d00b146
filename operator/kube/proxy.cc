#include "kube/proxy.h"

#include <boost/algorithm/string.hpp>
#include <boost/asio/ip/network_v4.hpp>

#include "base/text.h"

namespace batchjob::kube {
namespace {

bool in_range(const std::string& host, const std::string& range) {
  namespace ip = boost::asio::ip;
  boost::system::error_code bad_host;
  boost::system::error_code bad_range;
  const ip::address_v4 address = ip::make_address_v4(host, bad_host);
  const ip::network_v4 network = ip::make_network_v4(range, bad_range);
  return !bad_host && !bad_range && ip::network_v4(address, network.prefix_length()).network() == network.network();
}

bool is_excepted(std::string entry, const std::string& host, int port) {
  if (entry == "*") return true;
  if (entry.find('/') != std::string::npos) return in_range(host, entry);
  if (const size_t colon = entry.find(':'); colon != std::string::npos) {
    if (parse_number<int>(entry.substr(colon + 1)) != port) return false;
    entry.resize(colon);
  }
  if (entry.starts_with("*.")) entry.erase(0, 1);
  if (entry.starts_with('.')) return host.ends_with(entry);
  return !entry.empty() && (host == entry || host.ends_with('.' + entry));
}

}  // namespace

bool goes_through(const Proxy& proxy, const std::string& host, int port) {
  if (proxy.url.empty()) return false;
  if (!proxy.exceptions) return true;
  const std::string name = boost::to_lower_copy(host);
  if (name == "localhost" || in_range(name, "127.0.0.0/8")) return false;
  std::vector<std::string> entries;
  boost::split(entries, boost::to_lower_copy(*proxy.exceptions), [](char c) { return c == ','; });
  return std::ranges::none_of(entries, [&](const std::string& entry) { return is_excepted(trim(entry), name, port); });
}

}  // namespace batchjob::kube
