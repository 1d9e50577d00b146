#pragma once

#include <utility>  // before Asio 1.74, which forgets it

#include <boost/asio/io_context.hpp>
#include <functional>
#include <string>

namespace batchjob::app {

/// Serves /healthz and /readyz on `address` (HOST:PORT) for as long as `io` runs, and returns where it listens.
/// An answer comes from the control loop's own thread, so it shows that the loop is turning. Throws InputError.
std::string serve_health(boost::asio::io_context& io, const std::string& address, std::function<bool()> ready);

}  // namespace batchjob::app
