// Two passes over chunks of the text, shared among threads. The first checks the characters and
// counts the numbers, so that the second can write each number to its final place. Both classify 64
// characters at a time into bit masks, and the second converts eight digits at a time in one word.
#include "rules/input/plain_numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <bit>
#include <charconv>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "rules/lang/limits.hpp"
#include "whowins/errors.hpp"

namespace whowins::rules {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 20;
constexpr size_t kBlockBytes = 64;
constexpr u64 kOnes = 0x0101010101010101;

using Characters = signed char __attribute__((vector_size(16)));

// One bit from each of 16 flags that are 0 or -1.
u64 bits_of(Characters flags) {
#if defined(__SSE2__)
    return static_cast<u32>(
        __builtin_ia32_pmovmskb128(reinterpret_cast<char __attribute__((vector_size(16)))>(flags)));
#else
    u64 bits = 0;
    for (int i = 0; i < 16; ++i) bits |= static_cast<u64>(flags[i] & 1) << i;
    return bits;
#endif
}

struct ByteMasks {
    u64 digits = 0;
    u64 minuses = 0;
    u64 line_ends = 0;
    u64 blanks = 0;
    u64 marks = 0;
};

[[gnu::always_inline]] inline ByteMasks classify(const char* text) {
    ByteMasks block;
#pragma GCC unroll 4
    for (size_t at = 0; at < kBlockBytes; at += sizeof(Characters)) {
        Characters c;
        std::memcpy(&c, text + at, sizeof c);
        block.digits |= bits_of((c >= '0') & (c <= '9')) << at;
        block.minuses |= bits_of(c == '-') << at;
        block.line_ends |= bits_of((c == '\n') | (c == '\r')) << at;
        block.blanks |= bits_of(c == ' ') << at;
        block.marks |= bits_of((c == ',') | (c == ';') | (c == '\t')) << at;
    }
    return block;
}

// Calls visit(offset, ends) for each block, where `ends` marks the characters that follow a
// number. False if the chunk is not plain numbers. It assumes that no number crosses its ends.
template <class Visit>
bool scan(std::string_view chunk, Separators allowed, const Visit& visit) {
    ByteMasks last;
    u64 faults = 0;
    for (size_t at = 0; at <= chunk.size(); at += kBlockBytes) {
        std::array<char, kBlockBytes> padded;
        const char* text = chunk.data() + at;
        if (chunk.size() - at < kBlockBytes) {
            padded.fill('\n');
            chunk.copy(padded.data(), kBlockBytes, at);
            text = padded.data();
        }
        const ByteMasks block = classify(text);
        const u64 after_digit = block.digits << 1 | last.digits >> 63;
        const u64 after_minus = block.minuses << 1 | last.minuses >> 63;
        const u64 separators = block.line_ends | (allowed.blanks ? block.blanks : 0) |
                               (allowed.marks ? block.marks & after_digit : 0);
        faults |= ~(block.digits | block.minuses | separators) | (block.minuses & after_digit) |
                  (after_minus & ~block.digits);
        visit(at, after_digit & ~block.digits);
        last = block;
    }
    return faults == 0;
}

struct Digits {
    int count;
    u64 value;
};

// The digits among the eight characters before `end` that run up to it.
[[gnu::always_inline]] inline Digits digits_before(const char* end) {
    u64 word = 0;
    std::memcpy(&word, end - 8, sizeof word);
    word ^= '0' * kOnes;
    const int count = std::countl_zero((word + 0x76 * kOnes) & 0x80 * kOnes) / 8;
    if (count == 0) return {0, 0};
    word &= ~u64{0} << (64 - 8 * count);
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
    return {count, (word * 10000 + (word >> 32)) & 0xFFFFFFFF};
}

// False if the number before `end` has a leading zero or does not fit.
[[gnu::always_inline]] inline bool read_number(const char* begin, const char* end, i64& number) {
    if (end - begin >= 16) {
        Digits digits = digits_before(end);
        if (digits.count == 8) {
            const Digits high = digits_before(end - 8);
            digits = {high.count + 8, high.value * 100'000'000 + digits.value};
        }
        if (digits.count < 16) {
            const char* first = end - digits.count;
            const u64 negative = first[-1] == '-' ? ~u64{0} : 0;
            number = static_cast<i64>((digits.value ^ negative) - negative);
            return *first != '0' || digits.count == 1;
        }
    }
    const char* first = end;
    while (first != begin && is_digit(first[-1])) --first;
    if (*first == '0' && end - first > 1) return false;
    if (first != begin && first[-1] == '-') --first;
    return std::from_chars(first, end, number).ec == std::errc();
}

// Whether just that character comes before the next number. The end of the text ends a line too.
[[gnu::always_inline]] inline bool is_parted(std::string_view rest, char by) {
    if (rest.empty()) return by == '\n';
    if (by == '\n' && rest[0] == '\r') rest.remove_prefix(1);
    return rest.size() > 1 && rest[0] == by && (is_digit(rest[1]) || rest[1] == '-');
}

std::vector<std::string_view> chunks_of(std::string_view text) {
    std::vector<std::string_view> chunks;
    while (!text.empty()) {
        // A chunk ends before a number, so that a mark stays with the number that it follows.
        const size_t gap = text.find_first_not_of("-0123456789", kChunkBytes);
        chunks.push_back(text.substr(0, text.find_first_of("-0123456789", gap)));
        text.remove_prefix(chunks.back().size());
    }
    return chunks;
}

}  // namespace

void need_length(u64 elements) {
    if (elements <= static_cast<u64>(kMaxLength)) return;
    throw LengthError(
        fmt::format("the value is longer than the limit of {} elements", show_count(kMaxLength)),
        "use a shorter one");
}

std::optional<Buffer<i64>> read_plain_numbers(std::string_view text, Budget& budget,
                                              Separators allowed) {
    static_assert(std::endian::native == std::endian::little, "digits are read a word at a time");
    text = trim(text);
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    const std::vector<std::string_view> chunks = chunks_of(text);
    std::vector<u64> firsts(chunks.size() + 1);
    std::atomic<bool> plain = true;
    parallel_for(chunks.size(), budget.threads(), [&](u64 chunk, int) {
        budget.check();
        u64 count = 0;
        if (!plain ||
            !scan(chunks[chunk], allowed, [&](size_t, u64 ends) { count += std::popcount(ends); }))
            plain = false;
        firsts[chunk + 1] = count;
    });
    if (!plain) return {};
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    need_length(firsts.back());
    budget.need_room(firsts.back() * sizeof(i64));
    Buffer<i64> numbers(firsts.back());
    parallel_for(chunks.size(), budget.threads(), [&](u64 chunk, int) {
        budget.check();
        const char* begin = chunks[chunk].data();
        i64* out = numbers.data() + firsts[chunk];
        u64 column = allowed.width == 0 ? 0 : firsts[chunk] % allowed.width;
        bool fine = true;
        scan(chunks[chunk], allowed, [&](size_t at, u64 ends) {
            for (; ends != 0; ends &= ends - 1) {
                const char* const end = begin + at + std::countr_zero(ends);
                fine &= read_number(begin, end, *out++);
                if (allowed.width == 0) continue;
                column = column + 1 == allowed.width ? 0 : column + 1;
                fine &=
                    is_parted({end, text.data() + text.size()}, column == 0 ? '\n' : allowed.gap);
            }
        });
        if (!fine) plain = false;
    });
    if (!plain) return {};
    return numbers;
}

}  // namespace whowins::rules
