#include "solve/heap/checkpoint.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <zlib.h>

#include <array>
#include <bit>
#include <filesystem>
#include <set>

#include "base/file.hpp"
#include "base/text.hpp"
#include "whowins/errors.hpp"

namespace whowins::solve {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "whowins checkpoint ";
constexpr std::string_view kFirstLine = "whowins checkpoint 1\n";
constexpr const char* kLeftAlone =
    "it was left as it is; name another file, or delete it to begin again";

// Wordings differ most in how they treat small heaps, so those are written out move by move.
constexpr i64 kSmallHeaps = 32;

std::string describe(const HeapModel& model) {
    constexpr std::array kKinds = {"wins", "loses", "shrinks", "splits"};
    const auto large_heaps = [](i64 first, i64 last) {
        return fmt::format("{}..{}", std::max(first, kSmallHeaps),
                           last == kForEver ? "" : std::to_string(last));
    };
    const auto bound = [](const HeapBound& one) {
        return fmt::format("({}h{:+})/{}", one.slope, one.offset, one.divisor);
    };
    std::array<std::set<std::string>, kSmallHeaps> small;
    std::set<std::string> lines;
    for (const auto& [first, last, value] : model.endings)
        lines.insert(fmt::format("{}..{} over {}", first, last, value));
    for (const MoveFamily& family : model.families) {
        const char* const kind = kKinds.at(static_cast<size_t>(family.kind));
        for (i64 heap = family.first; heap < kSmallHeaps && heap <= family.last; ++heap) {
            for (i64 part = family.low.at(heap); part <= family.high.at(heap); ++part) {
                const i64 other = heap - family.removed - part;
                small.at(heap).insert(family.kind < MoveFamily::Kind::Shrinks ? kind
                                      : family.kind == MoveFamily::Kind::Shrinks
                                          ? std::to_string(part)
                                      : part == 0 ? std::to_string(other)
                                                  : fmt::format("{}+{}", part, other));
            }
        }
        if (family.last < kSmallHeaps) continue;
        lines.insert(fmt::format("{} {} {}..{} less {}", large_heaps(family.first, family.last),
                                 kind, bound(family.low), bound(family.high), family.removed));
    }
    std::string text =
        model.grundy ? "grundy\n" : fmt::format("outcome stuck {}\n", model.stuck_value);
    for (i64 heap = 0; heap < kSmallHeaps; ++heap)
        text += fmt::format("{} to {{{}}}\n", heap, fmt::join(small.at(heap), " "));
    for (const std::string& line : lines) text += line + "\n";
    return text + "\n";
}

u32 checksum(std::initializer_list<std::string_view> pieces) {
    uLong sum = crc32_z(0, nullptr, 0);
    for (const std::string_view piece : pieces) {
        // A null pointer would begin the sum again.
        if (!piece.empty())
            sum = crc32_z(sum, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
    }
    return static_cast<u32>(sum);
}

template <class Number>
std::string bytes_of(Number number) {
    return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

}  // namespace

Checkpoint::Checkpoint(std::string path, const HeapModel& model)
    : path_(std::move(path)), game_(describe(model)) {
    if (path_ == "-") refuse("cannot be a checkpoint", "name a file");
    need_replaceable(path_);
    lock_ = lock_file(path_);
}

void Checkpoint::refuse(const char* cause, const char* hint) const {
    throw InputError(fmt::format("{} {}", quote(path_), cause), hint);
}

NarrowValues Checkpoint::load(Budget& budget) const {
    if (std::error_code error; !std::filesystem::exists(path_, error)) return {};
    const Buffer<char> stored = read_file(path_, kMaxInt, budget);
    std::string_view bytes = view_of(stored);
    if (bytes.empty()) return {};
    if (!bytes.starts_with(kMagic))
        refuse("is not a checkpoint", "it was left as it is; name another file");
    if (!bytes.starts_with(kFirstLine))
        refuse("is a checkpoint in a format that this release does not know",
               "use a later whowins");
    const std::string_view sum = bytes.substr(bytes.size() - sizeof(u32));
    bytes.remove_suffix(sizeof(u32));
    const char* const damaged = "is damaged: its checksum or its length is wrong";
    if (sum != bytes_of(checksum({bytes})) || bytes.size() < kFirstLine.size())
        refuse(damaged, kLeftAlone);
    bytes.remove_prefix(kFirstLine.size());
    if (!bytes.starts_with(game_)) {
        refuse(bytes.starts_with(game_.front())
                   ? "is a checkpoint for other rules or inputs"
                   : "is a checkpoint for other rules, or for another choice of --grundy",
               kLeftAlone);
    }
    bytes.remove_prefix(game_.size());
    const size_t header = 1 + sizeof(u64);
    const int width = bytes.size() < header ? 0 : bytes[0];
    if ((width != 1 && width != 2 && width != 4) || (bytes.size() - header) % width != 0 ||
        bytes.substr(1, sizeof(u64)) != bytes_of(u64{(bytes.size() - header) / width}))
        refuse(damaged, kLeftAlone);
    budget.need_room(bytes.size());
    return {bytes.substr(header), width};
}

void Checkpoint::save(const NarrowValues& values) const {
    const std::string head = std::string(kFirstLine) + game_ + static_cast<char>(values.width()) +
                             bytes_of(values.size());
    replace_file(path_, {head, values.bytes(), bytes_of(checksum({head, values.bytes()}))});
}

}  // namespace whowins::solve
