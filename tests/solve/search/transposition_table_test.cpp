#include "solve/search/transposition_table.hpp"

#include <gtest/gtest.h>

#include <random>

#include "solve/search/crew.hpp"
#include "support/layers.hpp"

namespace whowins::testing {
namespace {

using Entry = TranspositionTable::Entry;

// Keys of several widths that differ in one word only, and begin alike.
std::vector<u64> key_number(u64 number) {
    std::vector<u64> words(key_width(1 + number % 7), 5);
    words.back() = number;
    return words;
}

Entry entry_number(u64 number) {
    return {number * 0x9E3779B97F4A7C15, static_cast<u8>(number % 32), 3};
}

void put(TranspositionTable& table, u64 number, u64 hash_mask = ~u64{0}) {
    const std::vector<u64> key = key_number(number);
    table.update(key_in(key), key_in(key).hash() & hash_mask,
                 [&](const Entry*) { return entry_number(number); });
}

// Nothing if it is not there; else whether it is right.
std::optional<bool> check(const TranspositionTable& table, u64 number, u64 hash_mask = ~u64{0}) {
    const std::vector<u64> key = key_number(number);
    const std::optional<Entry> found = table.find(key_in(key), key_in(key).hash() & hash_mask);
    if (!found) return {};
    return found->data == entry_number(number).data && found->flags == entry_number(number).flags;
}

// Each width gets its shelf.
void prepare(TranspositionTable& table, Meter& meter) {
    for (u64 number = 0; number < 7; ++number) put(table, number);
    table.grow(meter);
}

TEST(TranspositionTable, EachWidthHasItsOwnClass) {
    int last = -1;
    for (u64 words = 1; words < 5000; words = key_width(words) + 1) {
        EXPECT_LT(2 * key_width(words), 3 * words + 1);
        EXPECT_EQ(width_class(key_width(words)), ++last) << words;
    }
}

TEST(TranspositionTable, LosesNothingWhileItMayGrow) {
    Budget budget;
    Meter meter(budget);
    TranspositionTable table(budget, ~u64{0});
    prepare(table, meter);
    for (u64 number = 0; number < 200'000; ++number) {
        put(table, number);
        if (table.wants_growth()) table.grow(meter);
    }
    for (u64 number = 0; number < 300'000; ++number)
        ASSERT_EQ(check(table, number), number < 200'000 ? std::optional(true) : std::nullopt);
    EXPECT_FALSE(table.has_forgotten());
}

TEST(TranspositionTable, EqualHashesGiveNoFalseHit) {
    Budget budget;
    Meter meter(budget);
    TranspositionTable table(budget, ~u64{0});
    prepare(table, meter);
    for (u64 number = 0; number < 200; number += 2) put(table, number, 0);
    for (u64 number = 7; number < 200; ++number)
        EXPECT_EQ(check(table, number, 0), number % 2 == 0 ? std::optional(true) : std::nullopt);
}

TEST(TranspositionTable, ATinyOneForgetsButNeverLiesToManyThreads) {
    Budget budget;
    Crew crew(budget, 100'000);
    std::atomic<int> hits = 0;
    std::atomic<int> lies = 0;
    crew.run(4, [&](int index) {
        Meter meter(budget);
        std::minstd_rand random(index + 1);
        for (int round = 0; round < 300'000; ++round) {
            crew.keep_up(meter);
            put(crew.table(), random() % 5000);
            if (const std::optional<bool> is_right = check(crew.table(), random() % 5000))
                ++(*is_right ? hits : lies);
        }
    });
    EXPECT_EQ(lies, 0);
    EXPECT_GT(hits, 10'000);
    EXPECT_TRUE(crew.table().has_forgotten());
}

}  // namespace
}  // namespace whowins::testing
