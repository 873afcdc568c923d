#include "verify/document.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>

#include "base/text.hpp"
#include "verify/value_text.hpp"

namespace whowins::verify {
namespace {

constexpr std::string_view kFirstWords = "whowins certificate ";
constexpr i64 kVersion = 1;
constexpr std::string_view kSeparator = ": ";
constexpr const char* kWriteAgain = "copy it again, or write it anew with 'solve --certificate'";

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) {
        assert(text.empty() || text.ends_with('\n'));
    }

    bool is_done() const { return rest_.empty(); }
    // Moves past the next line if it begins with these words, and gives what follows them.
    std::optional<std::string_view> take(std::string_view words) {
        if (is_done() || !rest_.starts_with(words)) return {};
        const std::string_view line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(line.size() + 1);
        ++number_;
        return line.substr(std::min(words.size(), line.size()));
    }
    std::string_view need(std::string_view words) {
        if (const std::optional<std::string_view> rest = take(words)) return *rest;
        ++number_;
        refuse(fmt::format("should begin with {}", quote(trim(words))));
    }
    // About the line last taken.
    [[noreturn]] void refuse(const std::string& fault) const {
        throw Rejected(fmt::format("line {} of the certificate {}", number_, fault), kWriteAgain);
    }

private:
    std::string_view rest_;
    size_t number_ = 0;
};

void need_known_version(std::string_view text) {
    std::optional<i64> version;
    if (text.starts_with(kFirstWords))
        version = read_number(text.substr(0, text.find('\n')).substr(kFirstWords.size()));
    if (version == kVersion) return;
    if (version > kVersion) {
        throw InputError(
            fmt::format("the certificate is of version {}, and this whowins reads version {}",
                        *version, kVersion),
            "verify it with a newer whowins");
    }
    throw InputError("the file is not a certificate of whowins",
                     "write one with 'whowins solve GAME --certificate FILE'");
}

// All that the checksum covers.
std::string_view unsealed(std::string_view text) {
    text = trim(text);
    const std::string_view body = text.substr(0, text.rfind('\n') + 1);
    const std::string_view last = text.substr(body.size());
    const std::string wanted = checksum_line(body);
    if (last == trim(wanted)) return body;
    throw Rejected(last.starts_with("checksum ") && last.size() >= trim(wanted).size()
                       ? "the certificate is damaged: its checksum does not match"
                       : "the certificate is cut short: its last line is not a checksum",
                   kWriteAgain);
}

StatedGame read_game(std::string_view label, Lines& lines, Meter& meter) {
    const std::optional<Value> name = read_value(label, kStr);
    if (!name) lines.refuse("should name the game, between double quotes");
    StatedGame game;
    game.name = name->text();
    while (const std::optional<std::string_view> line = lines.take("|")) {
        meter.spend();
        game.rules.append(line->substr(line->starts_with(' ') ? 1 : 0)) += '\n';
    }
    while (const std::optional<std::string_view> line = lines.take("input ")) {
        meter.spend();
        const size_t sign = line->find('=');
        if (sign == std::string_view::npos) lines.refuse("should be 'input NAME=VALUE'");
        game.inputs.emplace_back(line->substr(0, sign), line->substr(sign + 1));
    }
    return game;
}

ClaimedValue read_claim(Lines& lines) {
    const std::string_view text = lines.need("claim ");
    const i64 number = read_number(text.substr(text.find(' ') + 1)).value_or(0);
    for (const ClaimedValue claim :
         {ClaimedValue{Goal::Outcome, 1}, ClaimedValue{Goal::Outcome, 0},
          ClaimedValue{Goal::Outcome, -1}, ClaimedValue{Goal::Score, number},
          ClaimedValue{Goal::Grundy, number}}) {
        if (claim_text(claim) == text) return claim;
    }
    lines.refuse("should claim 'win', 'loss', 'draw', 'score N' or 'grundy N'");
}

Heading read_heading(Lines& lines, Meter& meter) {
    Heading heading;
    lines.need(kFirstWords);
    for (std::optional label = lines.need("game "); label; label = lines.take("game "))
        heading.games.push_back(read_game(*label, lines, meter));
    heading.misere = lines.take("misere\n").has_value();
    heading.turn = lines.take("turn 1\n") ? 1 : 0;
    heading.claim = read_claim(lines);
    heading.by_values = lines.take("values\n").has_value();
    if (!heading.by_values) lines.need("strategy\n");
    return heading;
}

}  // namespace

Document::Document(std::string_view bytes, Meter& meter) {
    const auto clean = [](std::string_view text) { return to_utf8(decode_file(text)); };
    // Room for the first line, in any encoding. A large file of another kind is not decoded.
    constexpr size_t kGlanceBytes = 100;
    need_known_version(clean(bytes.substr(0, kGlanceBytes)));
    if (!bytes.starts_with(kFirstWords) || bytes.find('\r') != std::string_view::npos) {
        meter.budget().need_room(bytes.size() * (sizeof(char32_t) + 1));
        bytes = cleaned_ = clean(bytes);
    }
    Lines lines(unsealed(bytes));
    heading_ = read_heading(lines, meter);
    while (!lines.is_done()) {
        meter.spend();
        const std::string_view line = lines.need("");
        const size_t end = line.find(kSeparator);
        if (end == std::string_view::npos)
            lines.refuse("should be a position, a colon, and a move or a value");
        if (!entries_.emplace(line.substr(0, end), line.substr(end + kSeparator.size())).second)
            lines.refuse("repeats a position");
    }
}

std::string heading_text(const Heading& heading) {
    std::string text = fmt::format("{}{}\n", kFirstWords, kVersion);
    for (const StatedGame& game : heading.games) {
        text += fmt::format("game {}\n", value_text(Value::of_text(from_utf8(game.name)), kStr));
        for (std::string_view rest = game.rules; !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            text += fmt::format("|{}{}\n", line.empty() ? "" : " ", line);
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        }
        for (const auto& [name, value] : game.inputs)
            text += fmt::format("input {}={}\n", name, value);
    }
    return text + fmt::format("{}{}claim {}\n{}\n", heading.misere ? "misere\n" : "",
                              heading.turn == 1 ? "turn 1\n" : "", claim_text(heading.claim),
                              heading.by_values ? "values" : "strategy");
}

void append_entry(std::string& text, std::string_view position, std::string_view entry) {
    text.append(position).append(kSeparator).append(entry) += '\n';
}

std::string checksum_line(std::string_view text) {
    return fmt::format("checksum {:08x}\n",
                       crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string claim_text(const ClaimedValue& claim) {
    if (claim.goal != Goal::Outcome)
        return fmt::format("{} {}", claim.goal == Goal::Score ? "score" : "grundy", claim.value);
    return claim.value > 0 ? "win" : claim.value < 0 ? "loss" : "draw";
}

}  // namespace whowins::verify
