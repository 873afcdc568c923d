#include "apps/survey/wire.hpp"

#include <cstring>
#include <stdexcept>
#include <tuple>

namespace whowins::apps::survey {
namespace {

auto fields_of(Subject& one) {
    return std::tie(one.kind, one.grundy, one.misere, one.name, one.rules, one.numbers, one.others);
}
auto fields_of(Effort& one) { return std::tie(one.bound, one.seconds, one.bytes); }
auto fields_of(Options& one) { return std::tie(one.method, one.without, one.eager); }
auto fields_of(Plan& one) { return std::tie(one.subject, one.effort, one.options); }
auto fields_of(Row& one) {
    return std::tie(one.game, one.status, one.law, one.period, one.preperiod, one.looked, one.basis,
                    one.problem, one.stopped_at);
}
auto fields_of(Task& one) { return std::tie(one.worker, one.look, one.sharers, one.games); }
auto fields_of(Looked& one) { return std::tie(one.row, one.seconds); }
auto fields_of(Reply& one) { return std::tie(one.worker, one.games, one.death); }
auto fields_of(Greeting& one) { return std::tie(one.machine, one.workers, one.arguments); }

// One walk over a message serves both ways: each part is written to `out` if there is one, and else
// read from `in`.
class Ferry {
public:
    explicit Ferry(std::string* out, std::string_view in = {}) : out_(out), in_(in) {}

    template <class Part>
    void carry(Part& part) {
        if constexpr (std::is_scalar_v<Part>) {
            carry_bytes(&part, sizeof part);
        } else {
            std::apply([&](auto&... fields) { (carry(fields), ...); }, fields_of(part));
        }
    }
    template <class Part>
    void carry(std::optional<Part>& maybe) {
        if (carry_size(maybe ? 1 : 0) > 0) carry(maybe ? *maybe : maybe.emplace(Part{}));
    }
    template <class Part>
    void carry(std::vector<Part>& parts) {
        parts.resize(carry_size(parts.size()));
        for (Part& part : parts) carry(part);
    }
    template <class Part>
    void carry(std::set<Part>& parts) {
        std::vector<Part> listed(parts.begin(), parts.end());
        carry(listed);
        parts = {listed.begin(), listed.end()};
    }
    void carry(std::string& text) {
        text.resize(carry_size(text.size()));
        carry_bytes(text.data(), text.size());
    }

    void need(bool is_right) const {
        if (out_ == nullptr && !is_right)
            throw std::runtime_error(
                "a message is garbled; do all machines have the same whowins?");
    }
    bool is_at_end() const { return in_.empty(); }

private:
    size_t carry_size(size_t size) {
        u32 narrow = static_cast<u32>(size);
        carry(narrow);
        need(narrow <= in_.size());
        return narrow;
    }

    void carry_bytes(void* bytes, size_t size) {
        if (out_ != nullptr) {
            out_->append(static_cast<const char*>(bytes), size);
            return;
        }
        need(size <= in_.size());
        std::memcpy(bytes, in_.data(), size);
        in_.remove_prefix(size);
    }

    std::string* out_;
    std::string_view in_;
};

}  // namespace

template <class Message>
std::string pack(Message message) {
    std::string bytes;
    Ferry(&bytes).carry(message);
    return bytes;
}

template <class Message>
Message unpack(std::string_view bytes) {
    Message message;
    Ferry ferry(nullptr, bytes);
    ferry.carry(message);
    ferry.need(ferry.is_at_end());
    return message;
}

template std::string pack(Plan);
template std::string pack(Task);
template std::string pack(Reply);
template std::string pack(Greeting);
template Plan unpack(std::string_view);
template Task unpack(std::string_view);
template Reply unpack(std::string_view);
template Greeting unpack(std::string_view);

}  // namespace whowins::apps::survey
