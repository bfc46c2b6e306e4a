#include "studio/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <random>
#include <thread>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "recipe/named_file.h"
#include "studio/api.h"
#include "studio/hosts.h"
#include "studio/page.h"

namespace inkfield {
namespace {

constexpr int usual_port = 7425;
constexpr auto loopback = "127.0.0.1";

/// Each browser keeps six connections open, and each of those takes a thread.
constexpr std::size_t server_threads = 96;

constexpr auto page_policy =
    "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";
/// A series' page has its script within it, and so may not speak to the server as the studio does.
constexpr auto series_policy =
    "default-src 'none'; img-src 'self'; media-src 'self'; script-src 'unsafe-inline'; style-src "
    "'unsafe-inline'; "
    "form-action 'none'; frame-ancestors 'none'";

std::string new_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// Hashes are compared first, so that the time taken tells nothing of the secret.
bool is_secret(std::string_view given, std::string_view secret) {
  return hash_of(given) == hash_of(secret) && given == secret;
}

/// cpp-httplib would compress any text for a browser, with Brotli at its slowest. That is lost time
/// on one computer, and it leaves alone what a provider of a known length gives. It ends a
/// connection only when a provider fails, whatever the response's headers say.
void send(httplib::Response& response, std::string bytes, const std::string& type) {
  if (bytes.empty()) return;
  const auto held = std::make_shared<std::string>(std::move(bytes));
  const bool is_last = response.get_header_value("Connection") == "close";
  response.set_content_provider(
      held->size(), type,
      [held, is_last](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
        const std::string_view part =
            std::string_view(*held).substr(std::min(offset, held->size()), size);
        return !part.empty() && sink.write(std::to_address(part.begin()), part.size()) && !is_last;
      });
}

/// The request's body is unread, and must not be taken for the next request.
void refuse(httplib::Response& response, int status, std::string_view why) {
  response.status = status;
  response.set_header("Connection", "close");
  send(response, std::string(why), "text/plain");
}

/// cpp-httplib applies a Range header to every response, and never checks it against the length.
/// HTTP lets a server ignore the header. The library's own request is not const.
void ignore_ranges(const httplib::Request& request) {
  const_cast<httplib::Request&>(request).ranges.clear();
}

std::string type_of(const std::string& name) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".css", "text/css"},
                                                        {".js", "text/javascript"},
                                                        {".svg", "image/svg+xml"},
                                                        {".png", "image/png"},
                                                        {".jpg", "image/jpeg"},
                                                        {".gif", "image/gif"},
                                                        {".mp4", "video/mp4"},
                                                        {".pdf", "application/pdf"}};
  const auto found = types.find(extension_of(name));
  return found == types.end() ? "application/octet-stream" : found->second;
}

/// Sends what `work` returns, or its failure as JSON.
void respond(httplib::Response& response, const std::function<Reply()>& work) {
  const auto fail = [&](int status, const std::exception& error) {
    response.status = status;
    send(response, text_of(page_json(error)), Reply{}.type);
  };
  try {
    Reply reply = work();
    send(response, std::move(reply.bytes), reply.type);
  } catch (const Cancelled&) {
    response.status = 204;
  } catch (const ServerBusy&) {
    response.status = 503;
  } catch (const InputError& error) {
    fail(422, error);
  } catch (const PageJson::exception& error) {
    fail(400, error);
  } catch (const std::exception& error) {
    fail(500, error);
  }
}

}  // namespace

class StudioServer::Running {
 public:
  explicit Running(const StudioRequest& request)
      : api_(request.source, request.machine),
        host_(request.listen.empty() ? loopback : request.listen),
        printed_host_(host_names(host_).front()) {
    if (!request.listen.empty()) fence_ = confine_named_files(api_.workspace.folder());
    // The library's own options would let a second server share the port.
    http_.set_socket_options([this](int socket) {
      socket_ = socket;
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_max_count(1000);
    http_.set_keep_alive_timeout(1);
    http_.set_payload_max_length(limits::upload_bytes);
    // NOLINTNEXTLINE(*-owning-memory): the library deletes it
    http_.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
    bind(request.port);
    listen(
        socket_,
        SOMAXCONN);  // the library lets only five wait, and a crowd of tabs would turn Pause away
    add_routes();
    listener_ = std::jthread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() {
    http_.stop();
    api_.stop();
  }

  [[nodiscard]] std::string address() const {
    return fmt::format("http://{}:{}/?token={}", printed_host_, port_, token_);
  }

 private:
  void bind(std::optional<int> wanted) {
    port_ = wanted.value_or(usual_port);
    if (port_ > 0 && http_.bind_to_port(host_, port_)) return;
    if (wanted > 0)
      throw RunError(fmt::format("cannot serve on port {}", port_), Remedy::other_server_port);
    port_ = http_.bind_to_any_port(host_);
    if (port_ < 0)
      throw RunError(
          fmt::format("cannot serve on any port of {}; is it this computer's address?", host_));
  }

  [[nodiscard]] std::string cookie() const { return fmt::format("inkfield-{}={}", port_, token_); }

  /// Why a request is refused; empty if it is not.
  [[nodiscard]] std::string_view refusal_of(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    // They are asked for afresh, since a network may give this computer another address.
    const bool is_own_host = std::ranges::any_of(host_names(host_), [&](const std::string& name) {
      return lower_case(host) == fmt::format("{}:{}", name, port_);
    });
    if (!is_own_host ||
        (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host))
      return "The studio answers only its own page.";
    const std::string cookies = request.get_header_value("Cookie");
    const bool has_token = is_secret(request.get_param_value("token"), token_) ||
                           std::ranges::any_of(split(cookies, "; "), [&](std::string_view own) {
                             return is_secret(own, cookie());
                           });
    if (!has_token) return "Open the address that inkfield studio printed, with its token.";
    // The library limits only a body whose length is stated.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding"))
      return "The studio takes only plain requests of a stated length.";
    return "";
  }

  void add_routes() {
    using Handled = httplib::Server::HandlerResponse;
    using httplib::Request;
    using httplib::Response;
    http_.set_default_headers({{"Accept-Ranges", "none"},
                               {"Cache-Control", "no-store"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Referrer-Policy", "same-origin"},
                               {"Cross-Origin-Resource-Policy", "same-origin"}});
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      ignore_ranges(request);
      if (const std::string_view refusal = refusal_of(request); !refusal.empty()) {
        refuse(response, 403, refusal);
        return Handled::Handled;
      }
      // A page outlives its studio, and the next one on this port may have other files of its name.
      if (request.has_param("folder") && request.get_param_value("folder") != api_.workspace.id()) {
        refuse(response, 409, "This studio serves another folder.");
        return Handled::Handled;
      }
      return Handled::Unhandled;
    });
    http_.Post("/upload", [this](const Request& request, Response& response) {
      respond(response, [&] {
        return Reply{text_of(
            {{"name", api_.workspace.add_file(request.get_param_value("name"), request.body)}})};
      });
    });
    http_.Post("/api/([a-z]{1,20})", [this](const Request& request, Response& response) {
      respond(response,
              [&] { return api_.answer(request.matches[1], parse_page_json(request.body)); });
    });
    http_.Get("/output/(.{1,600})", [this](const Request& request, Response& response) {
      response.set_header("Content-Security-Policy", series_policy);
      try {
        send(response, read_file(api_.workspace.output_path(request.matches[1]), limits::svg_bytes),
             type_of(request.path));
      } catch (const std::exception&) {
        response.status = 404;
        send(response, "There is no such file in the studio's output. Make it again, under Make.",
             "text/plain");
      }
    });
    http_.Get("/([a-z_.]{0,40})", [this](const Request& request, Response& response) {
      const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
      const auto file = std::ranges::find(studio_page(), name, &EmbeddedFile::name);
      response.status = file == studio_page().end() ? 404 : 200;
      if (file == studio_page().end()) return;
      response.set_header("Set-Cookie", cookie() + "; HttpOnly; SameSite=Strict; Path=/");
      response.set_header("Content-Security-Policy", page_policy);
      send(response, std::string(file->bytes), type_of(name));
    });
  }

  std::shared_ptr<void> fence_;  // first, so that it outlasts any job
  StudioApi api_;
  std::string host_;
  std::string printed_host_;
  std::string token_ = new_token();
  int port_ = 0;
  int socket_ = -1;
  httplib::Server http_;
  std::jthread listener_;  // last, so that it ends first
};

StudioServer::StudioServer(const StudioRequest& request)
    : running_(std::make_unique<Running>(request)) {}

StudioServer::~StudioServer() = default;

std::string StudioServer::address() const { return running_->address(); }

}  // namespace inkfield
