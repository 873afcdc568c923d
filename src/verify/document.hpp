// The text of a certificate. docs/certificates.md gives the format.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "base/result.hpp"
#include "whowins/errors.hpp"

namespace whowins::verify {

inline constexpr u64 kMaxCertificateBytes = u64{2} << 30;

// The file is a certificate, but it is damaged or does not prove its claim.
class Rejected : public Error {
public:
    using Error::Error;
};

struct StatedGame {
    std::string name;  // A label, on which nothing rests.
    std::string rules;
    std::vector<std::pair<std::string, std::string>> inputs;  // Names, and value_text()s.
};

// The value of the start, for the player to move.
struct ClaimedValue {
    Goal goal = Goal::Outcome;
    i64 value = 0;
};

// All that stands before the entries.
struct Heading {
    std::vector<StatedGame> games;  // Several are a sum.
    bool misere = false;
    int turn = 0;
    ClaimedValue claim;
    bool by_values = false;  // The entries give Grundy values, and not moves.
};

// From the text of a position to a move or a value.
using Entries = std::unordered_map<std::string_view, std::string_view>;

class Document {
public:
    // It keeps a view of the bytes. Throws InputError if they are no certificate that this version
    // can read, and Rejected if they are a damaged one.
    Document(std::string_view bytes, Meter& meter);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const Heading& heading() const { return heading_; }
    const Entries& entries() const { return entries_; }

private:
    std::string cleaned_;  // The text, if its encoding or its line ends had to be changed.
    Heading heading_;
    Entries entries_;
};

// A certificate is its heading, its entries, and then the line that seals them.
std::string heading_text(const Heading& heading);
void append_entry(std::string& text, std::string_view position, std::string_view entry);
std::string checksum_line(std::string_view text);

// Such as "win", "score -3" or "grundy 6".
std::string claim_text(const ClaimedValue& claim);

}  // namespace whowins::verify
