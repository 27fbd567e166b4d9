#include "live/rehearse_job.h"

#include <csignal>

#include "job/options.h"
#include "job/progress.h"
#include "live/rehearsal.h"
#include "live/server.h"

namespace throng::live {
namespace {

constexpr const char* loopback = "127.0.0.1";

Endpoint endpoint_of(const std::optional<std::string>& host, std::string_view port_option, const std::string& port) {
  return {host.value_or(loopback), static_cast<int>(job::integer_option(port_option, port, 0, 65535))};
}

std::atomic<bool> interrupted = false;

// The first lets the take be saved. A second ends the process at once.
void on_interruption(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void rehearse(const RehearseOptions& options, std::FILE* results, std::FILE* messages) {
  if (options.osc && !has_osc()) throw InputError("--osc needs liblo, and this throng was built without it");
  if (!options.osc && (options.osc_listen || options.tuio)) throw InputError("--osc-listen and --tuio need --osc PORT");
  const Endpoint page = endpoint_of(options.listen, "--port", options.port.value_or("0"));
  const Endpoint osc = endpoint_of(options.osc_listen, "--osc", options.osc.value_or("0"));
  std::optional<Datagrams> datagrams;
  if (options.osc) datagrams.emplace(osc);

  const Path takes = options.takes.value_or("takes");
  Rehearsal rehearsal(options.take, takes, options.tuio.value_or(""));
  const Server server(page, rehearsal.inbox(), rehearsal.board());
  const std::jthread listener([&](const std::stop_token& stop) {
    Switchboard switchboard(rehearsal.inbox(), rehearsal.osc());
    const auto began = std::chrono::steady_clock::now();
    while (datagrams && !stop.stop_requested())
      if (const std::string packet = datagrams->receive(); !packet.empty())
        switchboard.hear(packet, job::seconds_since(began));
  });

  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_interruption);
  job::note(messages,
            fmt::format("open this address in a browser; takes are saved in '{}', and Ctrl-C ends", takes.string()));
  fmt::print(results, "{}\n", server.address());
  if (datagrams) fmt::print(results, "osc.udp://{}/\n", Endpoint{osc.host, datagrams->port()}.text());
  std::fflush(results);
  while (!interrupted) rehearsal.turn();
}

}  // namespace throng::live
