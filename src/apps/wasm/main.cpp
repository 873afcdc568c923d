// One request of docs/http-api.md. The worker makes a new instance of the program for each.
#include <string>

#include "apps/wasm/host.hpp"
#include "whowins/requests.hpp"

namespace whowins::apps::wasm {

// The host holds the request: its name, a line's end, and its body.
WHOWINS_EXPORT("answer") void answer(size_t size, double seconds) {
    std::string request(size, '\0');
    host_take(request.data());
    const size_t end = request.find('\n');
    const std::string_view task = std::string_view(request).substr(0, end);
    const std::string_view body = std::string_view(request).substr(end + 1);
    const Print print = [](std::string_view lines) { host_print(lines.data(), lines.size()); };
    if (task == "catalog") {
        print(catalog_line());
    } else if (body.size() > kMaxRequestBytes) {
        print(error_line("limit", Error("the request is larger than the limit of 1 MB",
                                        "give shorter rules or inputs")));
    } else {
        answer_request(task, body, {.seconds = seconds}, print);
    }
}

}  // namespace whowins::apps::wasm
