#include "apps/web/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <nlohmann/json.hpp>

#include "apps/web/job_process.hpp"
#include "apps/web/job_queue.hpp"
#include "base/text.hpp"
#include "os/file.hpp"

namespace whowins::apps::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr int kBacklog = 256;
// Checks have a line of their own, so that errors are marked however busy the solver is.
constexpr size_t kRunningChecks = 4;
constexpr size_t kWaitingChecks = 28;
// For files, for refusals, and for the connections that a browser opens ahead of need.
constexpr size_t kSpareThreads = 24;
constexpr std::chrono::milliseconds kPatience(50);

// CodeMirror adds its styles and icons to the page. Scripts come from the server alone.
constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' "
    "data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Refusal {
    int status;
    Error error;
};

void refuse(httplib::Response& response, const Refusal& refusal) {
    const char* kind = refusal.status == 503   ? "busy"
                       : refusal.status == 500 ? "internal"
                                               : "request";
    response.status = refusal.status;
    response.set_content(error_line(kind, refusal.error), "application/json");
}

// Any port will do, since it may be forwarded. Another name may be a foreign site's, made to
// resolve to this machine.
bool is_own_host(std::string_view host) {
    const size_t colon = std::min(host.find(':'), host.size());
    const std::string_view name = host.substr(0, colon);
    return (name == kLoopback || name == "localhost") &&
           host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

// Before the body is read. httplib's limit on its size holds only for one with a length and with no
// encoding.
std::optional<Refusal> refusal_of(const httplib::Request& request) {
    const std::string host = request.get_header_value("Host");
    if (request.get_header_value_count("Host") != 1 || !is_own_host(host)) {
        return Refusal{403, Error("this server answers only to 127.0.0.1 and localhost",
                                  "open the address that 'whowins serve' printed")};
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
        return Refusal{403, Error("pages of other origins may not use this server",
                                  "open the address that 'whowins serve' printed")};
    }
    if (request.method == "GET" || request.method == "HEAD") return {};
    if (request.method != "POST") return Refusal{405, Error("only GET and POST are served")};
    if (request.has_header("Transfer-Encoding") || !request.has_header("Content-Length"))
        return Refusal{411, Error("the body has no length", "send Content-Length, and no chunks")};
    if (request.has_header("Content-Encoding") ||
        !request.get_header_value("Content-Type").starts_with("application/json")) {
        return Refusal{415, Error("the body is not plain JSON",
                                  "send Content-Type: application/json, and no Content-Encoding")};
    }
    return {};
}

// For the statuses that httplib gives by itself.
Error error_for(int status) {
    if (status == 413) {
        return Error(
            fmt::format("the request is past the limit of {}", show_bytes(kMaxRequestBytes)),
            "use the command line for rules or inputs of this size");
    }
    if (status == 404) return Error("there is nothing at this path", "the playground is at /");
    return Error("the request is not well-formed HTTP");
}

const char* content_type(std::string_view name) {
    return name.ends_with(".html")  ? "text/html; charset=utf-8"
           : name.ends_with(".js")  ? "text/javascript; charset=utf-8"
           : name.ends_with(".css") ? "text/css; charset=utf-8"
           : name.ends_with(".svg") ? "image/svg+xml"
                                    : "text/plain; charset=utf-8";
}

// Whether the client is still there. The sink of cpp-httplib 0.13 tells that only by a write, and a
// blank in front of the next line of JSON does no harm.
bool is_listening(auto& sink) {
    if constexpr (requires { sink.is_writable(); }) {
        return sink.is_writable();
    } else {
        return sink.write(" ", 1);
    }
}

class Playground {
public:
    explicit Playground(const ServerSettings& settings)
        : settings_(settings), jobs_(settings.jobs, settings.queue) {
        configure();
        add_guards();
        http_.Get("/api/catalog", [this](const httplib::Request&, httplib::Response& response) {
            response.set_content(catalog_, "application/json");
        });
        http_.Get("/([a-z.]{0,40})", [this](const auto& request, auto& response) {
            send_file(request.matches[1].str(), response);
        });
        http_.Post("/api/([a-z]{1,40})",
                   [this](const auto& request, auto& response) { accept_job(request, response); });
    }

    int bind() {
        const int wanted = settings_.port;
        const int port = wanted == 0                             ? http_.bind_to_any_port(kLoopback)
                         : http_.bind_to_port(kLoopback, wanted) ? wanted
                                                                 : -1;
        if (port < 0) {
            throw InputError(errno == EADDRINUSE ? fmt::format("the port {} is in use", wanted)
                                                 : fmt::format("cannot listen on the port {}: {}",
                                                               wanted, system_reason()),
                             "give another with --port, or --port 0 for any free one");
        }
        // httplib lets only five connections wait, and the sixth would be tried a second later.
        listen(socket_, kBacklog);
        return port;
    }

    void run() {
        if (!http_.listen_after_bind())
            throw InputError("cannot accept connections: " + system_reason());
    }

private:
    void configure() {
        const size_t threads = jobs_.capacity() + checks_.capacity() + kSpareThreads;
        http_.new_task_queue = [threads] { return new httplib::ThreadPool(threads); };
        // In place of httplib's SO_REUSEPORT, with which two servers would share a port.
        http_.set_socket_options([this](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
            socket_ = socket;
        });
        http_.set_tcp_nodelay(true);
        // The unread body of a refused request must not be taken for another request.
        http_.set_keep_alive_max_count(1);
        http_.set_payload_max_length(kMaxRequestBytes);
        http_.set_default_headers({{"Content-Security-Policy", kPolicy},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Cross-Origin-Resource-Policy", "same-origin"},
                                   {"Referrer-Policy", "no-referrer"},
                                   {"Cache-Control", "no-cache"}});
    }

    void add_guards() {
        using Verdict = httplib::Server::HandlerResponse;
        http_.set_pre_routing_handler(
            [](const httplib::Request& request, httplib::Response& response) {
                // Replies go whole and plain: httplib takes a second to compress the page, and has
                // no switch for that. The request is its own, and not const.
                auto& own = const_cast<httplib::Request&>(request);
                own.headers.erase("Accept-Encoding");
                own.ranges.clear();
                const std::optional<Refusal> refusal = refusal_of(request);
                if (refusal) refuse(response, *refusal);
                return refusal ? Verdict::Handled : Verdict::Unhandled;
            });
        http_.set_error_handler(httplib::Server::Handler([](const auto&, auto& response) {
            if (response.body.empty())
                refuse(response, {response.status, error_for(response.status)});
        }));
        http_.set_exception_handler([](const auto&, auto& response, const auto&) {
            refuse(response, {500, Error("the server could not handle the request")});
        });
    }

    void send_file(const std::string& name, httplib::Response& response) const {
        const std::string ending = "/" + (name.empty() ? "index.html" : name);
        for (const auto& [path, text] : settings_.page) {
            if (!path.ends_with(ending)) continue;
            response.set_content(text.data(), text.size(), content_type(path));
            return;
        }
        response.status = 404;
    }

    void accept_job(const httplib::Request& request, httplib::Response& response) {
        const std::string task = request.matches[1].str();
        if (!is_task(task)) {
            response.status = 404;
            return;
        }
        JobLimits limits = settings_.limits;
        try {
            const std::optional<double> seconds = check_request(task, request.body);
            limits.seconds = std::min(limits.seconds, seconds.value_or(limits.seconds));
        } catch (const InputError& error) {
            refuse(response, {400, error});
            return;
        }
        JobQueue& queue = task == "check" ? checks_ : jobs_;
        std::shared_ptr<JobQueue::Place> place = queue.join();
        if (!place) {
            response.set_header("Retry-After", "1");
            refuse(response, {503, Error(fmt::format("the server is busy: its queue of {} is full",
                                                     counted(queue.capacity(), "job")),
                                         "try again in a moment, or stop another job")});
            return;
        }
        // The reply is streamed because only then can httplib tell that the client has left.
        response.set_chunked_content_provider(
            "application/x-ndjson", [task, limits, place, body = request.body](
                                        size_t /*offset*/, httplib::DataSink& sink) mutable {
                const auto send = [&](std::string_view lines) {
                    return lines.empty() ? is_listening(sink)
                                         : sink.write(lines.data(), lines.size());
                };
                for (bool told = false; !place->await_turn(kPatience); told = true) {
                    if (!send(told ? "" : "{\"waiting\":true}\n")) return false;
                }
                run_job(task, body, limits, send);
                place.reset();
                sink.done();
                return true;
            });
    }

    const ServerSettings& settings_;
    std::string catalog_ = catalog_line();
    JobQueue jobs_;
    JobQueue checks_{kRunningChecks, kWaitingChecks};
    int socket_ = -1;
    httplib::Server http_;
};

}  // namespace

void serve(const ServerSettings& settings, FunctionRef<void(const std::string&)> ready) {
    Playground playground(settings);
    ready(fmt::format("http://{}:{}/", kLoopback, playground.bind()));
    playground.run();
}

}  // namespace whowins::apps::web
